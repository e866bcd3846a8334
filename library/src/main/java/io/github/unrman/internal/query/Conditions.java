package io.github.unrman.internal.query;

import io.github.unrman.internal.query.Condition.Comparison;
import io.github.unrman.internal.query.Condition.Junction;
import java.util.ArrayList;
import java.util.List;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;

/** Turns the parser's conditions into ours. */
record Conditions(SqlText text, Operands operands) {
    /** Oracle's most before 23ai. */
    private static final int MAX_IN_LIST = 1000;

    Condition of(Expression expression) {
        if (expression instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            return of(list.get(0));
        } else if (expression instanceof AndExpression || expression instanceof OrExpression) {
            return junction((BinaryExpression) expression);
        } else if (expression instanceof NotExpression not) {
            return new Condition.Not(of(not.getExpression()));
        } else if (expression instanceof ComparisonOperator comparison) {
            return comparison(comparison);
        } else if (expression instanceof Between between) {
            return negatedIf(between.isNot(), between(between));
        } else if (expression instanceof InExpression in) {
            return negatedIf(in.isNot(), in(in));
        } else if (expression instanceof LikeExpression like) {
            return negatedIf(like.isNot(), like(like));
        } else if (expression instanceof IsNullExpression test) {
            requireSpelling(test, test.getLeftExpression() + " IS" + not(test.isNot()) + " NULL");
            return negatedIf(test.isNot(), new Condition.IsNull(operands.of(test.getLeftExpression())));
        }
        return new Comparison(operands.of(expression), Operator.EQUAL, Operand.Word.TRUE);
    }

    /** A chain leans left, and is as deep as it is long. */
    private Condition junction(BinaryExpression last) {
        List<Condition> parts = new ArrayList<>();
        Expression rest = last;
        while (rest instanceof BinaryExpression link && link.getClass() == last.getClass()) {
            parts.add(0, of(link.getRightExpression()));
            rest = link.getLeftExpression();
        }
        parts.add(0, of(rest));
        return new Junction(last instanceof AndExpression, parts);
    }

    private Condition comparison(ComparisonOperator comparison) {
        String sign = comparison.getStringExpression();
        requireSpelling(
                comparison, comparison.getLeftExpression() + " " + sign + " " + comparison.getRightExpression());
        Operator operator = switch (sign.replace(" ", "")) {
            case "=" -> Operator.EQUAL;
            case "<>", "!=", "^=" -> Operator.NOT_EQUAL;
            case "<" -> Operator.LESS;
            case "<=" -> Operator.AT_MOST;
            case ">" -> Operator.GREATER;
            case ">=" -> Operator.AT_LEAST;
            default -> throw text.unsupported(comparison);
        };
        return new Comparison(
                operands.of(comparison.getLeftExpression()), operator, operands.of(comparison.getRightExpression()));
    }

    private Condition between(Between between) {
        Expression low = between.getBetweenExpressionStart();
        Expression high = between.getBetweenExpressionEnd();
        requireSpelling(
                between, between.getLeftExpression() + not(between.isNot()) + " BETWEEN " + low + " AND " + high);
        Operand value = operands.of(between.getLeftExpression());
        return new Junction(
                true,
                List.of(
                        new Comparison(value, Operator.AT_LEAST, operands.of(low)),
                        new Comparison(value, Operator.AT_MOST, operands.of(high))));
    }

    private Condition in(InExpression in) {
        requireSpelling(in, in.getLeftExpression() + not(in.isNot()) + " IN " + in.getRightExpression());
        if (!(in.getRightExpression() instanceof ParenthesedExpressionList<?> list) || list.isEmpty()) {
            throw text.unsupported(in);
        }
        Operand value = operands.of(in.getLeftExpression());
        List<Condition> parts = new ArrayList<>();
        List<Operand> literals = new ArrayList<>();
        for (Expression entry : list) {
            Operand other = operands.of(entry);
            if (value instanceof Operand.Name && !(other instanceof Operand.Name) && other != Operand.Word.NULL) {
                literals.add(other);
            } else {
                parts.add(new Comparison(value, Operator.EQUAL, other));
            }
        }
        for (int from = 0; from < literals.size(); from += MAX_IN_LIST) {
            List<Operand> some = literals.subList(from, Math.min(literals.size(), from + MAX_IN_LIST));
            parts.add(new Condition.In((Operand.Name) value, List.copyOf(some)));
        }
        return new Junction(false, parts);
    }

    private Condition like(LikeExpression like) {
        requireSpelling(
                like,
                like.getLeftExpression() + not(like.isNot()) + " LIKE " + like.getRightExpression()
                        + (like.getEscape() == null ? "" : " ESCAPE " + like.getEscape()));
        Operand pattern = operands.of(like.getRightExpression());
        Operand escape = like.getEscape() == null ? null : operands.of(like.getEscape());
        if (operands.of(like.getLeftExpression()) instanceof Operand.Name column) {
            if (pattern == Operand.Word.NULL) {
                return new Comparison(column, Operator.EQUAL, pattern);
            } else if (pattern instanceof Operand.Text wanted && (escape == null || escape instanceof Operand.Text)) {
                return new Condition.Like(column, wanted, (Operand.Text) escape);
            }
        }
        throw text.unsupported(like);
    }

    /** Other dialects' variants, such as ILIKE or BETWEEN SYMMETRIC, come in the same classes. */
    private void requireSpelling(Expression expression, String plain) {
        if (!expression.toString().equals(plain)) {
            throw text.unsupported(expression);
        }
    }

    private static String not(boolean negated) {
        return negated ? " NOT" : "";
    }

    private static Condition negatedIf(boolean negated, Condition condition) {
        return negated ? new Condition.Not(condition) : condition;
    }
}
