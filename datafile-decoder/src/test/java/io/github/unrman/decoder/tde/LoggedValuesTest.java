package io.github.unrman.decoder.tde;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.LooseRows;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.tde.ColumnEncryption;
import io.github.unrman.testdata.tde.MasterKey;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Encrypted columns stay encrypted in redo and undo, from which the rows of changes are put together. */
class LoggedValuesTest {
    private final ColumnEncryption encryption = ColumnEncryption.any(MasterKey.of(1), 2);

    private List<Block> stored(String text) {
        return List.of(Block.of(encryption.encrypt(text.getBytes(StandardCharsets.UTF_8), true), false));
    }

    @Test
    void bothVersionsOfAChangedRowAreDecrypted(@TempDir Path folder) {
        Database database = new Database("ORCL");
        database.table("APP.T", "PAN VARCHAR2(20) ENCRYPT").encryption(encryption);
        BlockSource blocks = new DecryptedBlocks(
                MemoryBlocks.of(database.write(folder).paths()),
                MasterKeys.among(Map.ofEntries(encryption.master().entry())));
        Container root = io.github.unrman.decoder.Database.open(blocks, ReadOptions.DEFAULT)
                .containers()
                .get(0);
        TableDefinition table =
                root.define(List.copyOf(root.masterKeyIds().keySet())).get(0);
        Column column = new Column("PAN", table.columns().get(0).type(), ColumnType.Simple.STRING);
        List<String> values = new ArrayList<>();

        LooseRows rows = new LooseRows(table, blocks, List.of(column), true, batch -> {
            values.add(Rows.text(column.type(), batch.vector(0), 0));
            values.add(Rows.text(column.type(), batch.vector(1), 0));
        });
        rows.add(1, 1, stored("after"), stored("before"));
        rows.flush();

        assertThat(values).containsExactly("after", "before");
    }
}
