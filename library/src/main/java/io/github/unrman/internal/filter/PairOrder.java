package io.github.unrman.internal.filter;

import io.github.unrman.internal.text.TextBuffer;
import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;

/** The order of two columns' values in one row. An instance serves one thread. */
interface PairOrder {
    int compare(ColumnVector left, ColumnVector right, int row);

    static PairOrder of(Column left, Column right) {
        TypeFamily family = TypeFamily.of(left);
        boolean exact = ((family != TypeFamily.TIME && family != TypeFamily.INSTANT)
                        || (left.type() != Simple.STRING && right.type() != Simple.STRING))
                && !TypeFamily.cut(left)
                && !TypeFamily.cut(right)
                && (family != TypeFamily.NUMBER || (left.type() == Simple.DOUBLE) == (right.type() == Simple.DOUBLE));
        if (family != TypeFamily.of(right) || !exact) {
            throw TypeFamily.mismatch(left, TypeFamily.describe(right));
        }
        PairOrder floating = (a, b, row) ->
                ValueOrder.floating(ValueOrder.floatingAt(left, a, row), ValueOrder.floatingAt(right, b, row));
        return switch (family) {
            case NUMBER -> left.type() == Simple.DOUBLE ? floating : numbers(ValueText.of(left), ValueText.of(right));
            case FLOATING -> floating;
            case TEXT -> texts(TypeFamily.padded(left) && TypeFamily.padded(right));
            case TIME, INSTANT ->
                times(
                        ((ColumnType.Timestamp) left.type()).unit().perSecond(),
                        ((ColumnType.Timestamp) right.type()).unit().perSecond());
            case BOOLEAN -> times(1, 1);
            case LONG_TEXT, OTHER -> throw TypeFamily.mismatch(left, TypeFamily.describe(right));
        };
    }

    /** Digits are the one form that numbers of every width and scale share. */
    private static PairOrder numbers(ValueText left, ValueText right) {
        TextBuffer digits = new TextBuffer();
        return (a, b, row) -> {
            digits.moveTo(0);
            left.append(a, row, digits);
            int middle = digits.end();
            right.append(b, row, digits);
            return ValueOrder.decimal(digits.data(), 0, middle, digits.data(), middle, digits.end());
        };
    }

    private static PairOrder texts(boolean padded) {
        return (left, right, row) -> {
            BytesVector a = (BytesVector) left;
            BytesVector b = (BytesVector) right;
            return ValueOrder.text(
                    a.data(),
                    a.offsets()[row],
                    a.offsets()[row + 1],
                    b.data(),
                    b.offsets()[row],
                    b.offsets()[row + 1],
                    padded);
        };
    }

    private static PairOrder times(long leftPerSecond, long rightPerSecond) {
        return (left, right, row) -> {
            long a = ((LongVector) left).values()[row];
            long b = ((LongVector) right).values()[row];
            int seconds = Long.compare(Math.floorDiv(a, leftPerSecond), Math.floorDiv(b, rightPerSecond));
            return seconds != 0
                    ? seconds
                    : Long.compare(
                            Math.floorMod(a, leftPerSecond) * rightPerSecond,
                            Math.floorMod(b, rightPerSecond) * leftPerSecond);
        };
    }
}
