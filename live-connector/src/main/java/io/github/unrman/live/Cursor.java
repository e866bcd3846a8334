package io.github.unrman.live;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column whose values rise as rows are added or changed, and the ranges that some of those values cut a table into.
 * Range 0 has the NULLs, and range n the values up to the n-th bound and above the one before. A value is text: a plain
 * number, or a time as {@code 2026-03-02 23:00:00} with any fraction, in UTC if the column has a zone.
 */
public final class Cursor {
    private static final Pattern VALUE =
            Pattern.compile("-?\\d+(\\.\\d+)?|\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?");
    private static final Set<Kind> HASHED = Set.of(
            Kind.NUMBER,
            Kind.FLOAT,
            Kind.VARCHAR2,
            Kind.CHAR,
            Kind.NVARCHAR2,
            Kind.NCHAR,
            Kind.DATE,
            Kind.TIMESTAMP,
            Kind.RAW);

    /** How many rows a range has, and a sum that changes with their values of the cursor. */
    public record RangeCount(long rows, long hashes) {}

    private final QuerySession session;
    private final ServerTable table;
    private final Kind kind;
    private final String expression;

    Cursor(QuerySession session, ServerTable table, String name) {
        this.session = session;
        this.table = table;
        kind = table.columns().stream()
                .filter(column -> column.name().equals(name))
                .findAny()
                .orElseThrow(() -> Refusal.of(
                        Reason.NOT_FOUND, "there is no column " + Identifiers.quote(name) + " to be the cursor"))
                .type()
                .kind();
        expression = switch (kind) {
            case NUMBER, FLOAT, DATE, TIMESTAMP -> ServerTable.quoted(name);
            case TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                "SYS_EXTRACT_UTC(" + ServerTable.quoted(name) + ")";
            default ->
                throw Refusal.usage("the cursor " + Identifiers.quote(name) + " is no number, date or timestamp");
        };
    }

    /** Some bounds, and then more that cut the rows above them into ranges of about so many, up to the highest value. */
    public List<String> extend(List<String> bounds, long rows) {
        String above = bounds.isEmpty() ? " IS NOT NULL" : " > " + literal(bounds.get(bounds.size() - 1));
        String text = isNumber() ? "c" : text("c", kind);
        List<String> more = session.list(
                "SELECT " + text + " FROM (SELECT " + expression + " c, ROW_NUMBER() OVER (ORDER BY " + expression
                        + ") n, COUNT(*) OVER () total FROM " + table.source() + " WHERE " + expression + above
                        + ") WHERE MOD(n, " + rows + ") = 0 OR n = total ORDER BY n",
                row -> isNumber() ? row.getBigDecimal(1).stripTrailingZeros().toPlainString() : row.getString(1));
        return Stream.concat(bounds.stream(), more.stream()).distinct().toList();
    }

    /** Of the ranges that have rows, in one pass, which an index on the column can serve. */
    public Map<Integer, RangeCount> rangeCounts(List<String> bounds) {
        Map<Integer, RangeCount> rangeCounts = new TreeMap<>();
        session.list(
                "SELECT r, COUNT(*), SUM(h) FROM (SELECT CASE WHEN " + expression + " IS NULL THEN 0 ELSE "
                        + search(bounds, 1, bounds.size() + 1) + " END r, ORA_HASH(" + text(expression, kind)
                        + ") h FROM "
                        + table.source() + ") GROUP BY r",
                row -> rangeCounts.put(row.getInt(1), new RangeCount(row.getLong(2), row.getLong(3))));
        return rangeCounts;
    }

    /** A sum over the short columns of the rows that have one value. They can change again before the cursor moves on. */
    public long digestAt(String value) {
        List<String> hashes = new ArrayList<>(List.of("0"));
        for (ColumnDefinition column : table.columns()) {
            if (HASHED.contains(column.type().kind())
                    && !column.virtual()
                    && column.type().length() <= 4000) {
                hashes.add("COALESCE(ORA_HASH("
                        + text(ServerTable.quoted(column.name()), column.type().kind()) + ", 4294967295, "
                        + hashes.size() + "), 0)");
            }
        }
        return session.list(
                        "SELECT SUM(ORA_HASH(" + String.join(" + ", hashes) + ")) FROM " + table.source() + " WHERE "
                                + expression + " = " + literal(value),
                        row -> row.getLong(1))
                .get(0);
    }

    /** SQL that the rows of a range pass. */
    public String condition(List<String> bounds, int range) {
        if (range == 0) {
            return expression + " IS NULL";
        }
        return (range == 1 ? "" : expression + " > " + literal(bounds.get(range - 2)) + " AND ") + expression + " <= "
                + literal(bounds.get(range - 1));
    }

    /** SQL for the number of a value's range, by halving. */
    private String search(List<String> bounds, int first, int last) {
        int middle = (first + last) / 2;
        return first == last
                ? Integer.toString(first)
                : "CASE WHEN " + expression + " <= " + literal(bounds.get(middle - 1)) + " THEN "
                        + search(bounds, first, middle) + " ELSE " + search(bounds, middle + 1, last) + " END";
    }

    /** The value may come from a lake's metadata, which others can write. */
    private String literal(String value) {
        if (!VALUE.matcher(value).matches()) {
            throw Refusal.of(Reason.BAD_VALUE, "a value of the cursor is no finite number and no time");
        }
        return isNumber()
                ? value
                : kind == Kind.DATE ? "TO_DATE('" + value + "', 'YYYY-MM-DD HH24:MI:SS')" : "TIMESTAMP '" + value + "'";
    }

    /** SQL for a value as text, with all its digits. */
    private static String text(String value, Kind kind) {
        return switch (kind) {
            case NUMBER, FLOAT -> "TO_CHAR(" + value + ")";
            case DATE -> "TO_CHAR(" + value + ", 'YYYY-MM-DD HH24:MI:SS')";
            case TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                "TO_CHAR(" + value + ", 'YYYY-MM-DD HH24:MI:SS.FF9')";
            default -> value;
        };
    }

    private boolean isNumber() {
        return kind == Kind.NUMBER || kind == Kind.FLOAT;
    }
}
