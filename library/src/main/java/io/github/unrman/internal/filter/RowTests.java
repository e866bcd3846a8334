package io.github.unrman.internal.filter;

import io.github.unrman.internal.query.Condition;
import io.github.unrman.internal.query.Operand;
import io.github.unrman.internal.query.Operator;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.BytesVector;
import java.util.List;

/** Makes the tests of rows with these columns, and refuses those that Oracle would refuse or might answer otherwise. */
record RowTests(List<Column> columns) {
    int place(String name) {
        return columns.stream().map(Column::name).toList().indexOf(name);
    }

    RowTest of(Condition condition) {
        if (condition instanceof Condition.Comparison comparison) {
            return comparison(comparison.left(), comparison.operator(), comparison.right());
        } else if (condition instanceof Condition.In in) {
            return in(place(in.column().name()), in.literals());
        } else if (condition instanceof Condition.Like like) {
            return like(place(like.column().name()), like);
        }
        Operand operand = ((Condition.IsNull) condition).operand();
        return operand instanceof Operand.Name column
                ? new RowTest(new int[] {place(column.name())}, batch -> row -> false, true)
                : RowTest.always(operand == Operand.Word.NULL);
    }

    private RowTest comparison(Operand left, Operator operator, Operand right) {
        if (left == Operand.Word.NULL || right == Operand.Word.NULL) {
            return RowTest.UNKNOWN;
        }
        if (!(left instanceof Operand.Name name)) {
            return right instanceof Operand.Name
                    ? comparison(right, operator.mirrored(), left)
                    : RowTest.always(operator.holds(Key.order(left, right, true)));
        }
        int place = place(name.name());
        if (right instanceof Operand.Name otherName) {
            int other = place(otherName.name());
            PairOrder order = PairOrder.of(columns.get(place), columns.get(other));
            return RowTest.of(
                    batch -> row -> operator.holds(order.compare(batch.vector(place), batch.vector(other), row)),
                    place,
                    other);
        }
        Key key = Keys.of(columns.get(place), operator, right);
        return RowTest.of(batch -> row -> operator.holds(key.compare(batch.vector(place), row)), place);
    }

    private RowTest in(int place, List<Operand> literals) {
        Column column = columns.get(place);
        Key[] keys = literals.stream()
                .map(literal -> Keys.converted(column, literal))
                .sorted((a, b) -> Key.order(a, b, Family.padded(column)))
                .map(literal -> Keys.of(column, Operator.EQUAL, literal))
                .toArray(Key[]::new);
        return RowTest.of(batch -> row -> Key.anyEquals(keys, batch.vector(place), row), place);
    }

    private RowTest like(int place, Condition.Like like) {
        Column column = columns.get(place);
        if (Family.of(column) != Family.TEXT && Family.of(column) != Family.LONG_TEXT) {
            throw Refusal.usage("LIKE needs text, but the query has it on " + Family.describe(column));
        }
        LikePattern pattern = new LikePattern(
                like.pattern().value(),
                like.escape() == null ? null : like.escape().value());
        return RowTest.of(
                batch -> {
                    BytesVector text = (BytesVector) batch.vector(place);
                    return row -> pattern.matches(text.data(), text.offsets()[row], text.offsets()[row + 1]);
                },
                place);
    }
}
