package io.github.unrman.internal.query;

import io.github.unrman.decoder.ddl.Token;
import io.github.unrman.decoder.ddl.Tokens;
import io.github.unrman.internal.query.Condition.Comparison;
import io.github.unrman.internal.query.Condition.Junction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a WHERE. */
final class ConditionParser {
    /** Oracle's most before 23ai. */
    private static final int MAX_IN_LIST = 1000;

    private final Tokens tokens;
    private final OperandParser operands;
    /** The last operand that stood as a condition by itself. In brackets, it may yet be the start of another. */
    private @Nullable Comparison lastBare;

    ConditionParser(Tokens tokens, OperandParser operands) {
        this.tokens = tokens;
        this.operands = operands;
    }

    Condition any() {
        return junction("OR", () -> junction("AND", this::negation));
    }

    private Condition junction(String connective, Supplier<Condition> part) {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(part.get());
        } while (tokens.accept(connective));
        return parts.size() == 1 ? parts.get(0) : new Junction(connective.equals("AND"), parts);
    }

    @SuppressWarnings("ReferenceEquality")
    private Condition negation() {
        if (tokens.accept("NOT")) {
            return new Condition.Not(negation());
        } else if (!tokens.accept("(")) {
            return predicate(operands.value());
        }
        Condition inner = any();
        operands.expect(")");
        return inner instanceof Comparison bare && bare == lastBare ? predicate(bare.left()) : inner;
    }

    private Condition predicate(Operand value) {
        Operator operator = Operator.of(tokens.peek());
        if (operator != null) {
            tokens.take();
            return new Comparison(value, operator, operands.value());
        } else if (tokens.accept("IS")) {
            boolean negated = tokens.accept("NOT");
            operands.expect("NULL");
            return negatedIf(negated, new Condition.IsNull(value));
        }
        boolean negated = tokens.accept("NOT");
        Token keyword = tokens.peek();
        if (tokens.accept("BETWEEN")) {
            return negatedIf(negated, between(value));
        } else if (tokens.accept("IN")) {
            return negatedIf(negated, in(value));
        } else if (tokens.accept("LIKE")) {
            return negatedIf(negated, like(value, keyword));
        } else if (negated) {
            throw operands.unsupported(keyword);
        }
        lastBare = new Comparison(value, Operator.EQUAL, Operand.Word.TRUE);
        return lastBare;
    }

    private Condition between(Operand value) {
        Condition above = new Comparison(value, Operator.AT_LEAST, operands.value());
        operands.expect("AND");
        return new Junction(true, List.of(above, new Comparison(value, Operator.AT_MOST, operands.value())));
    }

    private Condition in(Operand value) {
        List<Condition> parts = new ArrayList<>();
        List<Operand> literals = new ArrayList<>();
        operands.expect("(");
        do {
            Operand other = operands.value();
            boolean literal = !(other instanceof Operand.Variable || other instanceof Operand.RowNumber);
            if (value instanceof Operand.Variable && literal && other != Operand.Word.NULL) {
                literals.add(other);
            } else {
                parts.add(new Comparison(value, Operator.EQUAL, other));
            }
        } while (tokens.accept(","));
        operands.expect(")");
        for (int from = 0; from < literals.size(); from += MAX_IN_LIST) {
            List<Operand> some = literals.subList(from, Math.min(literals.size(), from + MAX_IN_LIST));
            parts.add(new Condition.In((Operand.Variable) value, List.copyOf(some)));
        }
        return new Junction(false, parts);
    }

    private Condition like(Operand value, Token keyword) {
        Operand pattern = operands.value();
        Operand escape = tokens.accept("ESCAPE") ? operands.value() : null;
        if (value instanceof Operand.Variable text) {
            if (pattern == Operand.Word.NULL) {
                return new Comparison(text, Operator.EQUAL, pattern);
            } else if (pattern instanceof Operand.Text wanted && (escape == null || escape instanceof Operand.Text)) {
                return new Condition.Like(text, wanted, (Operand.Text) escape);
            }
        }
        throw operands.unsupported(keyword);
    }

    private static Condition negatedIf(boolean negated, Condition condition) {
        return negated ? new Condition.Not(condition) : condition;
    }
}
