package io.github.unrman.internal.filter;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.util.Arrays;

/** Oracle's order of values. Each method gives a number with the sign of the first less the second. */
final class ValueOrder {
    private ValueOrder() {}

    /** NaN equals itself and is the greatest; the two zeros are equal. */
    static int floating(double a, double b) {
        return Double.compare(a + 0.0, b + 0.0);
    }

    static double floatingAt(Column column, ColumnVector vector, int row) {
        long bits = ((LongVector) vector).values()[row];
        return column.type() == Simple.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    static int text(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo, boolean padded) {
        if (!padded) {
            return Arrays.compareUnsigned(a, aFrom, aTo, b, bFrom, bTo);
        }
        for (int i = aFrom, j = bFrom; i < aTo || j < bTo; i++, j++) {
            int difference = (i < aTo ? a[i] & 0xFF : ' ') - (j < bTo ? b[j] & 0xFF : ' ');
            if (difference != 0) {
                return difference;
            }
        }
        return 0;
    }

    /** Of plain decimals such as {@code -0.50}: a digit before any point, no other leading zero, and no minus zero. */
    static int decimal(byte[] a, int aFrom, int aTo, byte[] b, int bFrom, int bTo) {
        boolean negative = a[aFrom] == '-';
        if (negative != (b[bFrom] == '-')) {
            return negative ? -1 : 1;
        }
        int point = beforePoint(a, aFrom, aTo);
        int order = point - beforePoint(b, bFrom, bTo);
        for (int i = aFrom, j = bFrom; order == 0 && (i < aTo || j < bTo); i++, j++) {
            order = i - aFrom == point ? 0 : (i < aTo ? a[i] : '0') - (j < bTo ? b[j] : '0');
        }
        return negative ? -order : order;
    }

    private static int beforePoint(byte[] text, int from, int to) {
        // "Infinity" counts as having more digits than any number.
        if (text[to - 1] == 'y') {
            return Short.MAX_VALUE;
        }
        int at = from;
        while (at < to && text[at] != '.') {
            at++;
        }
        return at - from;
    }
}
