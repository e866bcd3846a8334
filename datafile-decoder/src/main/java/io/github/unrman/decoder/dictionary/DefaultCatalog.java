package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.LobLocator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What ecol$ says of the columns that were added to some tables with a default. */
final class DefaultCatalog {
    /**
     * A row of ecol$.
     *
     * @param value null if it is stored where it cannot be read
     * @param guardBit negative for a column that was added as NOT NULL
     */
    record DefaultRow(byte @Nullable [] value, int guardBit) {}

    private final Map<List<Long>, DefaultRow> rows = new HashMap<>();

    DefaultCatalog(DataDictionary dictionary, Set<Long> tables) {
        if (tables.isEmpty()) {
            return;
        }
        dictionary.reader.read(new DictionaryQuery(
                dictionary.table("ECOL$"), "TABOBJ# COLNUM BINARYDEFVAL GUARD_ID", row -> {
                    if (tables.contains(row.number("TABOBJ#"))) {
                        byte[] value = row.isNull("BINARYDEFVAL") ? new byte[0] : content(row.bytes("BINARYDEFVAL"));
                        rows.put(
                                List.of(row.number("TABOBJ#"), row.number("COLNUM")),
                                new DefaultRow(value, row.integer("GUARD_ID", -1)));
                    }
                }));
    }

    private static byte @Nullable [] content(byte[] locator) {
        Block content = LobLocator.of(locator, 0, locator.length).contentInRow();
        return content == null ? null : content.copy().data();
    }

    @Nullable
    DefaultRow of(long table, long internalNumber) {
        return rows.get(List.of(table, internalNumber));
    }
}
