package io.github.unrman.internal.filter;

import io.github.unrman.internal.names.Wildcard;
import io.github.unrman.internal.query.Condition;
import io.github.unrman.internal.query.Operand;
import io.github.unrman.internal.query.Operator;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.BytesVector;
import java.util.List;

/** Makes the tests of rows that hold these variables as these columns, and refuses those that Oracle would refuse or might answer otherwise. */
record RowTests(List<Operand.Variable> variables, List<Column> columns) {
    private int place(Operand.Variable variable) {
        return variables.indexOf(variable);
    }

    RowTest of(Condition condition) {
        if (condition instanceof Condition.Comparison comparison) {
            return comparison(comparison.left(), comparison.operator(), comparison.right());
        } else if (condition instanceof Condition.In in) {
            return in(place(in.column()), in.literals());
        } else if (condition instanceof Condition.Like like) {
            return like(place(like.column()), like);
        }
        Operand operand = ((Condition.IsNull) condition).operand();
        return operand instanceof Operand.Variable column
                ? new RowTest(new int[] {place(column)}, batch -> row -> false, true)
                : RowTest.always(operand == Operand.Word.NULL);
    }

    private RowTest comparison(Operand left, Operator operator, Operand right) {
        if (left == Operand.Word.NULL || right == Operand.Word.NULL) {
            return RowTest.UNKNOWN;
        }
        if (!(left instanceof Operand.Variable name)) {
            return right instanceof Operand.Variable
                    ? comparison(right, operator.mirrored(), left)
                    : RowTest.always(operator.holds(TypedLiteral.order(left, right, true)));
        }
        int place = place(name);
        if (right instanceof Operand.Variable otherName) {
            int other = place(otherName);
            PairOrder order = PairOrder.of(columns.get(place), columns.get(other));
            return RowTest.of(
                    batch -> row -> operator.holds(order.compare(batch.vector(place), batch.vector(other), row)),
                    place,
                    other);
        }
        TypedLiteral key = TypedLiterals.of(columns.get(place), operator, right);
        return RowTest.of(batch -> row -> operator.holds(key.compare(batch.vector(place), row)), place);
    }

    private RowTest in(int place, List<Operand> literals) {
        Column column = columns.get(place);
        TypedLiteral[] keys = literals.stream()
                .map(literal -> TypedLiterals.converted(column, literal))
                .sorted((a, b) -> TypedLiteral.order(a, b, TypeFamily.padded(column)))
                .map(literal -> TypedLiterals.of(column, Operator.EQUAL, literal))
                .toArray(TypedLiteral[]::new);
        return RowTest.of(batch -> row -> TypedLiteral.anyEquals(keys, batch.vector(place), row), place);
    }

    private RowTest like(int place, Condition.Like like) {
        Column column = columns.get(place);
        if (TypeFamily.of(column) != TypeFamily.TEXT && TypeFamily.of(column) != TypeFamily.LONG_TEXT) {
            throw Refusal.usage("LIKE needs text, but the query has it on " + TypeFamily.describe(column));
        }
        Wildcard pattern = LikePattern.parse(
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
