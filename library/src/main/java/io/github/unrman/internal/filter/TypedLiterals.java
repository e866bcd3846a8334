package io.github.unrman.internal.filter;

import io.github.unrman.internal.query.Literals;
import io.github.unrman.internal.query.Operand;
import io.github.unrman.internal.query.Operator;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.ZonedText;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Makes a literal comparable with a column's values, exactly. */
final class TypedLiterals {
    private static final int NANO_DIGITS = 9;

    private TypedLiterals() {}

    /** Text beside a numeric column is a number. Oracle's other conversions depend on the session, or fail by row. */
    static Operand converted(Column column, Operand literal) {
        TypeFamily family = TypeFamily.of(column);
        return (family == TypeFamily.NUMBER || family == TypeFamily.FLOATING) && literal instanceof Operand.Text text
                ? Literals.number(text.value().strip())
                : literal;
    }

    static TypedLiteral of(Column column, Operator operator, Operand typed) {
        TypeFamily family = TypeFamily.of(column);
        Operand literal = converted(column, typed);
        if (family == TypeFamily.NUMBER && literal instanceof Operand.Exact number) {
            return number(column, number.value());
        } else if (family == TypeFamily.FLOATING && literal instanceof Operand.Exact number) {
            boolean single = column.type() == Simple.FLOAT;
            return floating(
                    column,
                    single ? number.value().floatValue() : number.value().doubleValue());
        } else if (family == TypeFamily.FLOATING && literal instanceof Operand.NonFinite number) {
            return floating(column, number.value());
        } else if (family == TypeFamily.TEXT && literal instanceof Operand.Text text) {
            return text(text.value().getBytes(StandardCharsets.UTF_8), TypeFamily.padded(column));
        } else if (literal instanceof Operand.Time time
                && family == (time.zoned() ? TypeFamily.INSTANT : TypeFamily.TIME)) {
            return time(column, operator, time.fields());
        } else if (family == TypeFamily.BOOLEAN && literal instanceof Operand.Word word) {
            return unscaled(word == Operand.Word.TRUE ? BigDecimal.ONE : BigDecimal.ZERO, false);
        }
        throw TypeFamily.mismatch(column, literal);
    }

    private static TypedLiteral number(Column column, BigDecimal value) {
        if (column.type() instanceof ColumnType.Decimal decimal) {
            return unscaled(value.movePointRight(decimal.scale()), !decimal.fitsLong());
        } else if (column.type() == Simple.INT64) {
            return unscaled(value, false);
        } else if (column.type() == Simple.DOUBLE) {
            // Such a column's doubles keep their numbers' digits, so their order is that of the numbers.
            double nearest = value.doubleValue();
            if (!Double.isFinite(nearest) || BigDecimal.valueOf(nearest).compareTo(value) != 0) {
                throw TypeFamily.mismatch(column, value + ", whose digits no double keeps");
            }
            return floating(column, nearest);
        }
        byte[] digits = value.toPlainString().getBytes(StandardCharsets.US_ASCII);
        return (vector, row) -> {
            BytesVector text = (BytesVector) vector;
            return ValueOrder.decimal(
                    text.data(), text.offsets()[row], text.offsets()[row + 1], digits, 0, digits.length);
        };
    }

    private static TypedLiteral time(Column column, Operator operator, LocalDateTime fields) {
        if (ZonedText.isTypeOf(column)) {
            return (vector, row) ->
                    ZonedText.parse(((BytesVector) vector).text(row)).inUtc().compareTo(fields);
        } else if (column.type() == Simple.STRING) {
            return (vector, row) ->
                    LocalDateTime.parse(((BytesVector) vector).text(row)).compareTo(fields);
        }
        BigDecimal ticks = BigDecimal.valueOf(fields.toEpochSecond(ZoneOffset.UTC))
                .add(BigDecimal.valueOf(fields.get(ChronoField.NANO_OF_SECOND), NANO_DIGITS))
                .multiply(BigDecimal.valueOf(
                        ((ColumnType.Timestamp) column.type()).unit().perSecond()));
        boolean blindToCutDigits = (operator == Operator.LESS || operator == Operator.AT_LEAST)
                && ticks.stripTrailingZeros().scale() <= 0;
        if (TypeFamily.cut(column) && !blindToCutDigits) {
            throw Refusal.usage(
                    "the query's result could depend on the digits that the chosen unit cuts off "
                            + TypeFamily.describe(column),
                    Remedy.other("Compare it by >= or < with a whole unit"),
                    Remedy.use(Setting.TIMESTAMP_UNIT, "for a finer unit"));
        }
        return unscaled(ticks, false);
    }

    /** The literal may lie between two integers, or beyond all. */
    private static TypedLiteral unscaled(BigDecimal value, boolean wide) {
        BigInteger floor = value.setScale(0, RoundingMode.FLOOR).toBigInteger();
        if (floor.bitLength() >= (wide ? 2 * Long.SIZE : Long.SIZE)) {
            return (vector, row) -> -floor.signum();
        }
        int atFloor = new BigDecimal(floor).compareTo(value);
        long high = floor.shiftRight(Long.SIZE).longValue();
        long low = floor.longValue();
        if (!wide) {
            return (vector, row) -> {
                long stored = ((LongVector) vector).values()[row];
                return stored == low ? atFloor : Long.compare(stored, low);
            };
        }
        return (vector, row) -> {
            WideDecimalVector stored = (WideDecimalVector) vector;
            int order = stored.high()[row] == high
                    ? Long.compareUnsigned(stored.low()[row], low)
                    : Long.compare(stored.high()[row], high);
            return order == 0 ? atFloor : order;
        };
    }

    private static TypedLiteral floating(Column column, double value) {
        return (vector, row) -> ValueOrder.floating(ValueOrder.floatingAt(column, vector, row), value);
    }

    private static TypedLiteral text(byte[] value, boolean padded) {
        return (vector, row) -> {
            BytesVector text = (BytesVector) vector;
            return ValueOrder.text(
                    text.data(), text.offsets()[row], text.offsets()[row + 1], value, 0, value.length, padded);
        };
    }
}
