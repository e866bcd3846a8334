package io.github.unrman.internal.filter;

import io.github.unrman.internal.query.Operand;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnVector;
import java.nio.charset.StandardCharsets;

/** A literal, in the form of one column's values. */
interface TypedLiteral {
    /** A number with the sign of the row's value less the literal. */
    int compare(ColumnVector vector, int row);

    static boolean anyEquals(TypedLiteral[] ascending, ColumnVector vector, int row) {
        int low = 0;
        int high = ascending.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = ascending[middle].compare(vector, row);
            if (order == 0) {
                return true;
            } else if (order < 0) {
                high = middle - 1;
            } else {
                low = middle + 1;
            }
        }
        return false;
    }

    /** The order of two literals. */
    static int order(Operand left, Operand right, boolean padded) {
        if (left instanceof Operand.Exact a && right instanceof Operand.Exact b) {
            return a.value().compareTo(b.value());
        } else if (left instanceof Operand.NonFinite a && right instanceof Operand.NonFinite b) {
            return ValueOrder.floating(a.value(), b.value());
        } else if (left instanceof Operand.NonFinite a && right instanceof Operand.Exact) {
            return ValueOrder.floating(a.value(), 0);
        } else if (left instanceof Operand.Exact && right instanceof Operand.NonFinite b) {
            return ValueOrder.floating(0, b.value());
        } else if (left instanceof Operand.Time a && right instanceof Operand.Time b && a.zoned() == b.zoned()) {
            return a.fields().compareTo(b.fields());
        } else if (left instanceof Operand.Word a && right instanceof Operand.Word b) {
            return a.compareTo(b);
        } else if (left instanceof Operand.Text a && right instanceof Operand.Text b) {
            byte[] first = a.value().getBytes(StandardCharsets.UTF_8);
            byte[] second = b.value().getBytes(StandardCharsets.UTF_8);
            return ValueOrder.text(first, 0, first.length, second, 0, second.length, padded);
        }
        throw Refusal.usage("the query compares " + left + " with " + right + ", which is of another type");
    }
}
