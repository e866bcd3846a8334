package io.github.unrman.live;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.ValueContext;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.ValueDecoders;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.ZonedText;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a column is selected and taken from the driver. It is then decoded by the code that decodes blocks, so the values
 * and bad values are those of a backup.
 *
 * @param arriving the type of what the expression gives
 */
record Fetch(Column column, String expression, Way way, OracleType arriving) {
    /** The driver's methods. Text is passed on as UTF-16. */
    enum Way {
        STORED,
        STRING,
        FILE_NAME,
        CLOB,
        BLOB,
        LONG,
        LONG_RAW
    }

    private static final OracleType TEXT = OracleType.of(Kind.VARCHAR2);

    /** What the driver prefetches of a LOB, and a guess for others that have no declared length. */
    private static final int UNSIZED_BYTES = 32 << 10;

    private static final int SCALAR_BYTES = 24;

    static Fetch of(Column column) {
        String name = ServerTable.quoted(column.name());
        OracleType type = column.oracleType();
        Fetch fetch = switch (type.kind()) {
            case VARCHAR2, CHAR, NVARCHAR2, NCHAR, ROWID, UROWID -> new Fetch(column, name, Way.STRING, TEXT);
            case BFILE -> new Fetch(column, name, Way.FILE_NAME, TEXT);
            case CLOB, NCLOB -> new Fetch(column, name, Way.CLOB, TEXT);
            case XMLTYPE -> new Fetch(column, "XMLSERIALIZE(CONTENT " + name + " AS CLOB)", Way.CLOB, TEXT);
            case LONG -> new Fetch(column, name, Way.LONG, TEXT);
            case BLOB -> new Fetch(column, name, Way.BLOB, type);
            case LONG_RAW -> new Fetch(column, name, Way.LONG_RAW, type);
            // The server knows its own zones' rules.
            case TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                ZonedText.isTypeOf(column)
                        ? new Fetch(column, name, Way.STORED, type)
                        : new Fetch(
                                column,
                                column.type() instanceof ColumnType.Timestamp time && time.utc()
                                        ? "SYS_EXTRACT_UTC(" + name + ")"
                                        : "CAST(" + name + " AT TIME ZONE DBTIMEZONE AS TIMESTAMP(9))",
                                Way.STORED,
                                OracleType.of(Kind.TIMESTAMP, OracleType.UNSPECIFIED, type.scale()));
            default -> new Fetch(column, name, Way.STORED, type);
        };
        if (column.type() == Simple.BYTE_ARRAY && !fetch.arriving().equals(type)) {
            throw Refusal.usage(
                    "column " + Identifiers.quote(column.name()) + ": JDBC does not give the stored bytes of " + type);
        }
        return fetch;
    }

    /** The order of the select list. A LONG is a stream that any trip to the server closes, as reading a LOB is. */
    static int[] order(List<Fetch> fetches) {
        return IntStream.range(0, fetches.size())
                .boxed()
                .sorted(Comparator.comparing(column -> !fetches.get(column).isLong()))
                .mapToInt(column -> column)
                .toArray();
    }

    private boolean isLong() {
        return way == Way.LONG || way == Way.LONG_RAW;
    }

    ValueDecoder newDecoder() {
        return ValueDecoders.of(
                new Column(column.name(), arriving, column.type(), column.typeChosen()),
                new ValueContext(OracleCharset.AL16UTF16, null, way == Way.CLOB || way == Way.BLOB));
    }

    /** About the most that the driver holds for one value. */
    int bytes() {
        OracleType type = column.oracleType();
        boolean unsized =
                (way != Way.STORED && way != Way.STRING) || type.kind() == Kind.JSON || type.kind() == Kind.VECTOR;
        return unsized ? UNSIZED_BYTES : Math.max(SCALAR_BYTES, type.length());
    }
}
