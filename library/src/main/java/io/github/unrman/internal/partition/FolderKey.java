package io.github.unrman.internal.partition;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.ZonedText;
import io.github.unrman.model.batch.ColumnVector;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What names a row's folder: {@code COLUMN=value}, or {@code COLUMN_MONTH=2026-03} and the like.
 *
 * @param period YEAR, MONTH or DAY, or empty for the value itself
 */
public record FolderKey(String column, String period) {
    private static final Pattern WITH_PERIOD = Pattern.compile("(?is)(.*):\\s*(\\w*)\\s*");
    private static final List<String> PERIODS = List.of("YEAR", "MONTH", "DAY");
    private static final Set<Kind> TIMES =
            Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_WITH_TIME_ZONE, Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final int LONGEST_NAME = 255;

    public static FolderKey parse(String text) {
        Matcher parts = WITH_PERIOD.matcher(text);
        String period = parts.matches() ? parts.group(2).toUpperCase(Locale.ROOT) : "";
        if (parts.matches() && !PERIODS.contains(period)) {
            throw Refusal.usage("'" + text + "' is no way to partition; write COLUMN, or COLUMN:year, :month or :day");
        }
        return new FolderKey(Names.one(period.isEmpty() ? text : parts.group(1)), period);
    }

    /** Its column's place, or -1 if there is no such column. */
    int placeIn(List<Column> columns) {
        List<String> names = columns.stream().map(Column::name).toList();
        int place = names.indexOf(column);
        if (place < 0) {
            return place;
        }
        Column found = columns.get(place);
        if (found.type() instanceof ColumnType.ListOf
                || found.oracleType().kind() == Kind.OBJECT
                || !(period.isEmpty()
                        || (TIMES.contains(found.oracleType().kind())
                                && found.type() != ColumnType.Simple.BYTE_ARRAY))) {
            throw Refusal.usage(
                    "column " + Identifiers.quote(column) + " is " + found.oracleType() + ", so it cannot name folders"
                            + (period.isEmpty() ? "" : " by " + period.toLowerCase(Locale.ROOT)));
        } else if (period.isEmpty() ? columns.size() == 1 : names.contains(heading())) {
            throw Refusal.usage(
                    period.isEmpty()
                            ? "no column would be left for the files"
                            : "the table has its own column " + heading());
        }
        return place;
    }

    /** As in Hive, a value that the folder's name holds whole is not in the files. */
    boolean replacesColumn() {
        return period.isEmpty();
    }

    String folderOfNulls() {
        return escaped(heading()) + "=" + NULL;
    }

    String folder(Column source, ValueText spelling, ColumnVector vector, int row) {
        if (vector.nulls()[row]) {
            return folderOfNulls();
        }
        String value = spelling.text(vector, row);
        if (!period.isEmpty()) {
            value = ZonedText.isTypeOf(source) ? ZonedText.parse(value).inUtc().toString() : value;
            int dayEnd = Math.max(value.indexOf(' '), value.indexOf('T'));
            value = value.substring(0, dayEnd - "-00".length() * (PERIODS.size() - 1 - PERIODS.indexOf(period)));
        }
        String name = escaped(heading()) + "=" + escaped(value);
        // Readers take these values for NULL, and the column is in no file to say otherwise.
        if (name.length() > LONGEST_NAME || value.isEmpty() || value.equals(NULL) || value.equalsIgnoreCase("NULL")) {
            throw Refusal.of(
                    Reason.BAD_VALUE,
                    "column " + Identifiers.quote(column)
                            + " has a value that is too long for a folder's name, or would be read as NULL there");
        }
        return name;
    }

    private String heading() {
        return period.isEmpty() ? column : column + "_" + period;
    }

    /** Windows drops a dot from the end of a name. */
    private static String escaped(String text) {
        StringBuilder safe = new StringBuilder();
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        for (int i = 0; i < bytes.length; i++) {
            byte b = bytes[i];
            if ((b > 0 && Character.isLetterOrDigit(b)) || b == '_' || b == '-' || (b == '.' && i + 1 < bytes.length)) {
                safe.append((char) b);
            } else {
                safe.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
            }
        }
        return safe.toString();
    }
}
