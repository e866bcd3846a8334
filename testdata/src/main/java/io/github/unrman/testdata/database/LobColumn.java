package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.LobLocator;
import io.github.unrman.testdata.database.Column.Option;
import io.github.unrman.testdata.storage.BasicFileWriter;
import io.github.unrman.testdata.storage.LobWriter;
import io.github.unrman.testdata.storage.SecureFileWriter;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.value.DataType;
import io.github.unrman.testdata.value.LobStream;
import io.github.unrman.testdata.value.TypeKind;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Set;

/** A column whose values are LOB locators, and how it is stored. */
record LobColumn(Table table, String name, TableLayout.Entry entry) {
    private static final Set<TypeKind> PLAIN_LOBS = EnumSet.of(TypeKind.CLOB, TypeKind.BLOB);

    static String role(String column) {
        return "LOB " + column;
    }

    static String indexRole(String column) {
        return "index of LOB " + column;
    }

    Tablespace tablespace(TablePart<?> part) {
        return table.lobTablespace == null ? part.storedIn() : table.lobTablespace;
    }

    /** The value of lob$.property. */
    int property(boolean deferred) {
        return (is(Option.DISABLE_STORAGE_IN_ROW) ? 0 : 0x02)
                | (table.partitions.isEmpty() ? 0 : 0x04)
                | (is(Option.LITTLE_ENDIAN) ? 0x200 : 0)
                | (secureFile() ? 0x800 : 0)
                | (deferred ? 0x1000 : 0)
                | (entry.column().type().extended() ? 0x2000 : 0);
    }

    /** The value of lob$.flags. */
    int flags() {
        return (is(Option.ENCRYPT) ? 0x1000 : 0)
                | (is(Option.COMPRESS) ? 0x4000 : 0)
                | (is(Option.DEDUPLICATE) ? 0x10000 : 0);
    }

    boolean secureFile() {
        boolean byDefault = !PLAIN_LOBS.contains(entry.column().type().kind());
        return is(Option.SECUREFILE) || flags() != 0 || (byDefault && !is(Option.BASICFILE));
    }

    LobWriter open(Segment segment, Segment index) {
        Database database = table.container.database;
        DataType type = entry.column().type();
        boolean text = type.kind() == TypeKind.CLOB;
        LobLocator locator = new LobLocator(
                !text ? LobLocator.BLOB : type.national() ? LobLocator.NCLOB : LobLocator.CLOB,
                text && table.container.encoder.wideLob(type),
                is(Option.LITTLE_ENDIAN),
                secureFile(),
                database.release != Release.V11_2);
        boolean inRow = !is(Option.DISABLE_STORAGE_IN_ROW);
        if (secureFile()) {
            return new SecureFileWriter(
                    segment, index, locator, inRow, is(Option.WITH_HEADER_BLOCKS), is(Option.COMPRESS));
        }
        BasicFileWriter.Style style = new BasicFileWriter.Style(
                inRow,
                entry.column().chunkBlocks(),
                is(Option.WITH_HOLES),
                database.holds(Guess.LOB_INDEX_COUNTS_CHUNKS),
                database.holds(Guess.EMPTY_LOB_HAS_INDEX_ENTRY));
        return new BasicFileWriter(segment, index, locator, style);
    }

    LobStream content(Object value) {
        if (value instanceof LobStream stream) {
            return stream;
        }
        return LobStream.of(
                is(Option.LITTLE_ENDIAN)
                        ? ((String) value).getBytes(StandardCharsets.UTF_16LE)
                        : table.container.encoder.encode(entry.column().type(), value));
    }

    private boolean is(Option option) {
        return entry.column().is(option);
    }
}
