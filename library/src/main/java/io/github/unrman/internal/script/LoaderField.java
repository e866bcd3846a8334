package io.github.unrman.internal.script;

import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.ZonedText;
import io.github.unrman.model.batch.ColumnVector;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Set;

/** One column in SQL*Loader's data file, and in its control file. No NLS setting changes what is loaded. */
final class LoaderField {
    /** It ends each row, so that values may hold line ends. */
    static final String TERMINATOR = "\u001E\u001F\n";

    private static final String DATE_MODEL = "SYYYY-MM-DD HH24:MI:SS";
    private static final String GREGORIAN = "'NLS_CALENDAR=GREGORIAN'";
    private static final int TIME_CHARACTERS = 30;
    private static final Set<Kind> MAY_BE_EMPTY = Set.of(Kind.CLOB, Kind.NCLOB, Kind.BLOB, Kind.XMLTYPE, Kind.BFILE);

    private final Column column;
    private final Kind kind;
    private final ValueText spelling;
    private final String helper;

    LoaderField(Column column, int place) {
        if (column.isNested()) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "column " + column.name() + " is an object or collection, for which no control file is written",
                    Remedy.other("Write a SQL script instead"));
        }
        OracleSyntax.requireLoadable(column);
        this.column = column;
        kind = column.oracleType().kind();
        spelling = ValueText.of(column);
        helper = "UNRMAN$" + place;
    }

    /** The field, after one that tells NULL from an empty LOB. A BFILE has two, for its directory and its name. */
    String data(ColumnVector vector, int row) {
        if (vector.nulls()[row]) {
            return kind == Kind.BFILE ? "N,," : MAY_BE_EMPTY.contains(kind) ? "N," : "";
        }
        String value = spelling.text(vector, row);
        String field = switch (kind) {
            case NUMBER, FLOAT -> withoutPoint(Statement.finite(column, value));
            case BINARY_FLOAT, BINARY_DOUBLE ->
                value.matches("NaN|-?Infinity") ? value.replace("inity", "") : withoutPoint(value);
            case DATE, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> time(OracleSyntax.time(column, vector, row, value));
            case TIMESTAMP_WITH_TIME_ZONE ->
                time(ZonedText.parse(value).inUtc()) + " "
                        + ZonedText.parse(value).zone();
            case INTERVAL_YEAR_TO_MONTH -> OracleSyntax.yearsAndMonths(value);
            case INTERVAL_DAY_TO_SECOND -> OracleSyntax.daysAndTime(value);
            case BOOLEAN, RAW, LONG_RAW, BLOB -> value;
            case BFILE ->
                enclosed(value.substring(0, value.indexOf('/'))) + ","
                        + enclosed(value.substring(value.indexOf('/') + 1));
            default -> enclosed(value);
        };
        return MAY_BE_EMPTY.contains(kind) ? "V," + field : field;
    }

    /** Its lines in the control file, given the most bytes that its data takes in a row. */
    String definition(int longest) {
        String name = OracleSyntax.name(column.name());
        String text = "CHAR(" + Math.max(1, longest) + ")";
        String bound = ":" + name.replace("\"", "\\\"");
        String timestamp = "TO_TIMESTAMP(SUBSTR(" + bound + ", 1, " + TIME_CHARACTERS + "), '" + DATE_MODEL + ".FF', "
                + GREGORIAN + ")";
        boolean utc = column.type() instanceof ColumnType.Timestamp time && time.utc();
        String conversion = switch (kind) {
            case DATE -> "TO_DATE(SUBSTR(" + bound + ", 1, 20), '" + DATE_MODEL + "', " + GREGORIAN + ")";
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> utc ? "FROM_TZ(" + timestamp + ", '+00:00')" : timestamp;
            case TIMESTAMP_WITH_TIME_ZONE ->
                "FROM_TZ(" + timestamp + ", '+00:00') AT TIME ZONE NVL(SUBSTR(" + bound + ", " + (TIME_CHARACTERS + 2)
                        + "), '+00:00')";
            case INTERVAL_YEAR_TO_MONTH -> "TO_YMINTERVAL(" + bound + ")";
            case INTERVAL_DAY_TO_SECOND -> "TO_DSINTERVAL(" + bound + ", 'NLS_NUMERIC_CHARACTERS=''.,''')";
            default -> null;
        };
        if (!MAY_BE_EMPTY.contains(kind)) {
            return name + " " + text + (conversion == null ? "" : " \"" + conversion + "\"");
        }
        String parts =
                kind == Kind.BFILE ? helper + "D FILLER " + text + ",\n  " + helper + "F FILLER " + text + ",\n  " : "";
        return helper + " FILLER CHAR(1),\n  " + parts + name + " "
                + (kind == Kind.BFILE ? "BFILE(" + helper + "D, " + helper + "F)" : text) + " NULLIF " + helper
                + " = 'N'";
    }

    /** The session decides which sign is the decimal point, but not how an exponent is written. */
    private static String withoutPoint(String number) {
        BigDecimal value = new BigDecimal(number).stripTrailingZeros();
        return number.indexOf('.') < 0 ? number : value.unscaledValue() + "E" + -value.scale();
    }

    /** Always of the same length. Oracle has no year 0. */
    private static String time(LocalDateTime time) {
        int year = time.getYear() > 0 ? time.getYear() : time.getYear() - 1;
        return String.format(Locale.ROOT, "%+05d-%2$tm-%2$td %2$tT.%2$tN", year, time);
    }

    private String enclosed(String text) {
        if (text.contains(TERMINATOR)) {
            throw Refusal.of(
                    Reason.BAD_VALUE,
                    "column " + column.name() + ": a value holds the bytes 1E 1F 0A, which end a row for SQL*Loader",
                    Remedy.other("Write a SQL script instead"));
        }
        return '"' + text.replace("\"", "\"\"") + '"';
    }
}
