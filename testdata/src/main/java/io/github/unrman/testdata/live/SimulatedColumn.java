package io.github.unrman.testdata.live;

import io.github.unrman.testdata.value.DataType;
import io.github.unrman.testdata.value.OracleCharset;
import io.github.unrman.testdata.value.TypeKind;
import io.github.unrman.testdata.value.ValueEncoder;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** A column. H2 holds the types that a WHERE can compare as values, and the rest as Oracle's bytes. */
record SimulatedColumn(String name, String typeText, DataType type, boolean invisible) {
    private static final Pattern COLUMN =
            Pattern.compile("\\s*(?:\"([^\"]+)\"|(\\w+)) ((?:[^,(]|\\([^)]*\\))+?)( INVISIBLE)?(?:,|$)");
    private static final ValueEncoder ENCODER =
            new ValueEncoder(OracleCharset.AL32UTF8, OracleCharset.AL16UTF16, ZoneOffset.UTC);

    static List<SimulatedColumn> parseAll(String ddl) {
        return COLUMN.matcher(ddl)
                .results()
                .map(found -> new SimulatedColumn(
                        Objects.toString(found.group(1), found.group(2)),
                        found.group(3),
                        DataType.parse(found.group(3)),
                        found.group(4) != null))
                .toList();
    }

    String inH2() {
        String held = switch (type.kind()) {
            case NUMBER -> "DECFLOAT";
            case BINARY_FLOAT -> "REAL";
            case BINARY_DOUBLE -> "DOUBLE PRECISION";
            case VARCHAR2, LONG, ROWID, UROWID -> "VARCHAR";
            case CHAR -> "CHAR(" + type.length() + ")";
            case CLOB, XMLTYPE -> "CLOB";
            case BLOB -> "BLOB";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "TIMESTAMP(0)";
            case TIMESTAMP -> "TIMESTAMP(9)";
            case TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "TIMESTAMP(9) WITH TIME ZONE";
            default -> "VARBINARY";
        };
        return '"' + name + "\" " + held;
    }

    Object held(Object value) throws SQLException {
        if (inH2().endsWith(" VARBINARY")) {
            return ENCODER.encode(type, value);
        }
        return inH2().endsWith(" CLOB") ? new SerialClob(((String) value).toCharArray()) : value;
    }

    /** Its row of ALL_TAB_COLS. */
    @Nullable
    Object[] inDictionary(String owner, String table, int position) {
        boolean sizedInName = typeText.startsWith("TIMESTAMP") || typeText.startsWith("INTERVAL");
        String dataType =
                sizedInName ? typeText : typeText.replaceFirst("\\(.*", "").replace("INTEGER", "NUMBER");
        boolean xml = type.kind() == TypeKind.XMLTYPE;
        return new Object[] {
            owner,
            table,
            name,
            dataType,
            xml || type.kind() == TypeKind.OBJECT ? "SYS" : null,
            type.length(),
            type.precision(),
            type.scale(),
            type.length(),
            type.characters() ? "C" : "B",
            "Y",
            invisible ? "YES" : "NO",
            xml ? "YES" : "NO",
            "YES",
            invisible ? null : position,
            position
        };
    }
}
