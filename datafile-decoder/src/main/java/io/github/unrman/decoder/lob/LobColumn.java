package io.github.unrman.decoder.lob;

import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.ValueContext;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.ValueDecoders;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import org.jspecify.annotations.Nullable;

/**
 * A wanted column whose rows hold locators, or a LONG that goes to files.
 *
 * @param sink where its LOBs go, or null if they go into the column
 */
public record LobColumn(
        Column column, StoredColumn stored, @Nullable LobSink sink) {
    /** The sink is used only if it takes this column. */
    public static LobColumn of(Column column, StoredColumn stored, @Nullable LobSink sink) {
        boolean toFiles = LobSink.takes(column.oracleType()) && column.type() == Simple.STRING;
        return new LobColumn(column, stored, toFiles ? sink : null);
    }

    /** Whether a column of this declared type holds locators, or for a long string or RAW, may. */
    public static boolean isLob(OracleType type) {
        return switch (type.kind()) {
            case CLOB, NCLOB, BLOB, XMLTYPE, JSON, VECTOR -> true;
            case VARCHAR2 -> type.length() > (type.lengthInCharacters() ? 1000 : 4000);
            case NVARCHAR2, RAW -> type.length() > 2000;
            default -> false;
        };
    }

    /** Decodes the cells that {@link LobStep} leaves: UTF-8 for text and paths, and otherwise the content. */
    public ValueDecoder decoder() {
        Column cells = sink == null ? column : new Column(column.name(), OracleType.of(Kind.VARCHAR2), Simple.STRING);
        return ValueDecoders.of(cells, new ValueContext(OracleCharset.AL32UTF8, null, !isLongString()));
    }

    /** A VARCHAR2, NVARCHAR2 or RAW of up to 32K, which is stored as a LOB is. */
    boolean isLongString() {
        return kind() == Kind.VARCHAR2 || kind() == Kind.NVARCHAR2 || kind() == Kind.RAW;
    }

    boolean isText() {
        return column.type() == Simple.STRING && kind() != Kind.BLOB && kind() != Kind.LONG_RAW;
    }

    Kind kind() {
        return column.oracleType().kind();
    }
}
