package io.github.unrman.internal.load;

import io.github.unrman.internal.text.TextBuffer;
import io.github.unrman.internal.text.ValueText;
import io.github.unrman.live.load.TargetColumn;
import io.github.unrman.live.load.TargetColumn.Family;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.Parts;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Refuses the values of one column that its target would round or cut in silence. It serves one thread. */
final class ValueFit {
    private static final Set<Family> NUMBERS = EnumSet.of(Family.DECIMAL, Family.DIGITS, Family.FLOAT, Family.DOUBLE);
    /** PostgreSQL's real[], and the type of pgvector. */
    private static final Set<String> OF_FLOATS = Set.of("_float4", "vector");

    private static final int SECONDS_PER_DAY = 86_400;
    private static final int SHOWN_CHARACTERS = 60;
    private static final Pattern ELEMENT = Pattern.compile("[-+.\\w]+");

    private interface Test {
        boolean fits(ColumnVector vector, int row);
    }

    private final Column source;
    private final TargetColumn target;
    private final ValueText writer;
    private final TextBuffer buffer = new TextBuffer();
    /** Null where the types show that every value fits, as they mostly do. */
    private final @Nullable Test test;

    /** Those of an object's attributes, or of a collection's element, if the target takes them one by one. */
    private final List<ValueFit> members;

    /** Null unless a member's values need a test. */
    private final @Nullable Parts parts;

    /**
     * Refuses types that do not go together at all.
     *
     * @param sentAsText whether the target gets a value's own text, and not a time that it would spell anew
     */
    ValueFit(Column source, TargetColumn target, boolean sentAsText) {
        this(source, target, sentAsText, source.name());
    }

    private ValueFit(Column source, TargetColumn target, boolean sentAsText, String path) {
        this.source = source;
        this.target = target;
        writer = ValueText.of(source);
        Family own = Family.of(source);
        Family family = target.family();
        boolean timeAsText = source.type() == Simple.STRING && (own == Family.TIMESTAMP || own == Family.ZONED);
        boolean takes = family == own
                || (NUMBERS.contains(own) && NUMBERS.contains(family))
                || (own == Family.DECIMAL && family == Family.BOOLEAN)
                || (source.isNested() && !sentAsText && family == Family.ARRAY)
                || (own == Family.TIMESTAMP && family == Family.DAY)
                || ((own == Family.TEXT || own == Family.ARRAY) && family == Family.OTHER)
                || ((own == Family.ARRAY || (timeAsText && sentAsText)) && family == Family.TEXT);
        if (!takes) {
            throw Refusal.of(
                    Reason.MISMATCH,
                    "column " + path + " is " + source.oracleType() + ", which the target's " + target.type()
                            + " cannot hold as it is",
                    Remedy.use(Setting.EXCLUDE, "to leave it out"));
        }
        test = test(own);
        List<Column> inner = source.type().members();
        members = IntStream.range(0, target.members().size())
                .mapToObj(i -> new ValueFit(
                        inner.get(i),
                        target.members().get(i),
                        false,
                        path + "." + inner.get(i).name()))
                .toList();
        parts = members.stream().anyMatch(ValueFit::hasTests) ? new Parts(source) : null;
    }

    void check(ColumnBatch batch, int column) {
        ColumnVector vector = batch.vector(column);
        for (int row = 0; hasTests() && row < batch.rowCount(); row++) {
            Refusal misfit = parts == null ? misfit(vector, row) : misfit(parts.unpack(vector, row, row + 1), "");
            if (misfit != null) {
                throw misfit.about("column " + source.name()
                        + (batch.dataObjectIds()[row] == 0 ? "" : ", ROWID " + batch.rowId(row)));
            }
        }
    }

    private boolean hasTests() {
        return test != null || parts != null;
    }

    /** For the first leaf that does not fit, among the parts of one value. */
    private @Nullable Refusal misfit(Parts values, String path) {
        for (int i = 0; values.isLeaf() && i < values.size(); i++) {
            Refusal misfit = misfit(values.vector(), i);
            if (misfit != null) {
                return misfit.about("in " + path.substring(1));
            }
        }
        for (int i = 0; i < members.size(); i++) {
            ValueFit member = members.get(i);
            Refusal misfit =
                    member.hasTests() ? member.misfit(values.member(i), path + "." + member.source.name()) : null;
            if (misfit != null) {
                return misfit;
            }
        }
        return null;
    }

    private @Nullable Refusal misfit(ColumnVector vector, int row) {
        if (test == null || vector.nulls()[row] || test.fits(vector, row)) {
            return null;
        }
        String value = text(vector, row);
        Refusal refusal = Refusal.of(
                Reason.BAD_VALUE,
                "the target's " + target.type() + " would round or cut '"
                        + value.substring(0, Math.min(value.length(), SHOWN_CHARACTERS)) + "'");
        return source.type() instanceof ColumnType.Timestamp && target.family() != Family.DAY
                ? refusal.advising(Remedy.use(Setting.TIMESTAMP_UNIT, "to drop the finer digits"))
                : refusal;
    }

    private @Nullable Test test(Family own) {
        int limit = target.limit();
        return switch (target.family()) {
            case DECIMAL -> limit >= scale() ? null : byText(number(value -> value.scale() <= limit));
            case DIGITS -> byText(number(value -> value.precision() <= limit));
            case FLOAT -> own == Family.FLOAT ? null : byText(ValueFit::fitsFloat);
            case DOUBLE ->
                own != Family.DECIMAL
                        ? null
                        : byText(text -> readsBack(text, Double.toString(Double.parseDouble(text))));
            case ARRAY ->
                limit == TargetColumn.UNLIMITED ? floats() : elements(number(value -> value.scale() <= limit));
            case OTHER -> own == Family.ARRAY ? floats() : null;
            case DAY, TIMESTAMP, ZONED, INTERVAL -> time(limit);
            case TEXT -> limit >= length() ? null : byText(text -> text.codePointCount(0, text.length()) <= limit);
            case BOOLEAN -> own == Family.BOOLEAN ? null : byText(text -> text.equals("0") || text.equals("1"));
            default -> null;
        };
    }

    private @Nullable Test time(int digits) {
        boolean day = target.family() == Family.DAY;
        if (source.type() instanceof ColumnType.Timestamp time) {
            long perSecond = time.unit().perSecond();
            long step = day ? perSecond * SECONDS_PER_DAY : (long) (perSecond / Math.pow(10, digits));
            return step <= 1 ? null : (vector, row) -> ((LongVector) vector).values()[row] % step == 0;
        }
        if (!day && digits == TargetColumn.UNLIMITED) {
            return null;
        }
        Pattern finer = Pattern.compile(day ? "T[0:.]*+[1-9]" : "\\.\\d{" + digits + "}0*+[1-9]");
        return byText(text -> !finer.matcher(text).find());
    }

    /** The most decimal places that a value can have. */
    private int scale() {
        return source.type() instanceof ColumnType.Decimal decimal
                ? decimal.scale()
                : source.type() == Simple.INT64 ? 0 : TargetColumn.UNLIMITED;
    }

    private int length() {
        OracleType type = source.oracleType();
        boolean sized = type.length() > 0
                && EnumSet.of(Kind.VARCHAR2, Kind.NVARCHAR2, Kind.CHAR, Kind.NCHAR)
                        .contains(type.kind());
        return sized ? type.length() : TargetColumn.UNLIMITED;
    }

    private static Predicate<String> number(Predicate<BigDecimal> fits) {
        return text -> {
            BigDecimal value = decimal(text);
            return value != null && (value.signum() == 0 || fits.test(value));
        };
    }

    private static boolean fitsFloat(String text) {
        return readsBack(text, Float.toString(Float.parseFloat(text)));
    }

    /** A value fits a binary type if it reads back with the same digits. */
    private static boolean readsBack(String text, String read) {
        BigDecimal value = decimal(text);
        BigDecimal back = decimal(read);
        return value == null || (back != null && value.compareTo(back) == 0);
    }

    /** For a vector of doubles, where the target's elements are single floats. */
    private @Nullable Test floats() {
        boolean doubles = source.type() instanceof ColumnType.ListOf list && list.element() == Simple.DOUBLE;
        return doubles && OF_FLOATS.contains(target.type()) ? elements(ValueFit::fitsFloat) : null;
    }

    private Test elements(Predicate<String> fits) {
        return byText(
                list -> ELEMENT.matcher(list).results().map(MatchResult::group).allMatch(fits));
    }

    /** Null for NaN and the infinities. */
    private static @Nullable BigDecimal decimal(String text) {
        return text.endsWith("NaN") || text.endsWith("Infinity") ? null : new BigDecimal(text).stripTrailingZeros();
    }

    private Test byText(Predicate<String> fits) {
        return (vector, row) -> fits.test(text(vector, row));
    }

    private String text(ColumnVector vector, int row) {
        buffer.moveTo(0);
        writer.append(vector, row, buffer);
        return buffer.toString();
    }
}
