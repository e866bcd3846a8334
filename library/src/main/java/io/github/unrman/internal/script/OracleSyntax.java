package io.github.unrman.internal.script;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What scripts and control files spell alike. */
final class OracleSyntax {
    private static final Set<Kind> BINARY = Set.of(Kind.RAW, Kind.LONG_RAW, Kind.BLOB);

    private OracleSyntax() {}

    /** Neither tool has an escape for a line end in a name, and what followed one would be read as a command. */
    static String name(String name) {
        if (name.chars().anyMatch(c -> c == '"' || Character.isISOControl(c))) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "the name " + name + " has a quote or a control character, so no script can hold it");
        }
        return '"' + name + '"';
    }

    /** A table that was read with no dictionary is named as in {@code OBJECT_20962}. */
    static String table(TableHeading heading) {
        String typed = heading.origin().table();
        List<String> parts = typed.matches("object \\d+.*")
                ? List.of(typed.toUpperCase(Locale.ROOT).replace(' ', '_'))
                : Identifiers.parse(typed);
        return parts.stream().map(OracleSyntax::name).collect(Collectors.joining("."));
    }

    /** Refuses a column whose type in the batches would not give its value back. */
    static void requireLoadable(Column column) {
        Kind kind = column.oracleType().kind();
        column.type().members().forEach(OracleSyntax::requireLoadable);
        // A local time as it was stored would be read in the session's zone.
        boolean zoneLost = column.type() instanceof ColumnType.Timestamp time
                && (kind == Kind.TIMESTAMP_WITH_TIME_ZONE
                        || (kind == Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE && !time.utc()));
        if (zoneLost
                || column.type() instanceof ColumnType.Geometry
                || BINARY.contains(kind) != (column.type() == Simple.BYTE_ARRAY)) {
            throw Refusal.usage(
                    "column " + Identifiers.quote(column.name()) + " would not get its values back from "
                            + column.type(),
                    Remedy.omit(Setting.COLUMN_TYPE));
        }
    }

    /** Values can be escaped, but names cannot. */
    static List<String> notes(TableHeading heading, String tool) {
        boolean ascii = Stream.concat(
                        Stream.of(table(heading)), heading.columns().stream().map(Column::name))
                .allMatch(name -> name.chars().allMatch(c -> c < 0x80));
        return ascii ? List.of() : List.of("Some names are not ASCII, so run " + tool + " with NLS_LANG=.AL32UTF8.");
    }

    /** The fields of a date or timestamp that has no zone, or those in UTC of one in the local time zone. */
    static LocalDateTime time(Column column, ColumnVector vector, int row, String text) {
        return column.type() instanceof ColumnType.Timestamp type
                ? type.unit().fieldsOf(((LongVector) vector).values()[row])
                : LocalDateTime.parse(text);
    }

    /** From ISO 8601 to {@code -5-3}. */
    static String yearsAndMonths(String iso) {
        Period period = Period.parse(iso);
        return (period.isNegative() ? "-" : "") + Math.abs(period.getYears()) + "-" + Math.abs(period.getMonths());
    }

    /** From ISO 8601 to {@code -2 12:23:34.456000000}. */
    static String daysAndTime(String iso) {
        Duration length = Duration.parse(iso).abs();
        return String.format(
                Locale.ROOT,
                "%s%d %02d:%02d:%02d.%09d",
                iso.startsWith("-") ? "-" : "",
                length.toDays(),
                length.toHoursPart(),
                length.toMinutesPart(),
                length.toSecondsPart(),
                length.toNanosPart());
    }
}
