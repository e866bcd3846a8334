package io.github.unrman.internal.query;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.ddl.Token;
import io.github.unrman.decoder.ddl.Tokens;
import io.github.unrman.model.Refusal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns SQL into a {@link Select}. */
public final class SelectParser {
    private static final int MAX_NAME_PARTS = 3;

    private final Tokens tokens;
    private final OperandParser operands;
    private final List<Select.Item> items = new ArrayList<>();
    private @Nullable String countName;
    private long limit = Long.MAX_VALUE;

    private SelectParser(String sql) {
        tokens = QueryTokens.of(sql);
        operands = new OperandParser(sql, tokens);
    }

    public static Select parse(String sql) {
        return new SelectParser(sql).select();
    }

    private Select select() {
        operands.expect("SELECT");
        selectList();
        if (tokens.atEnd()) {
            throw Refusal.usage("the query has no FROM. " + QueryTokens.GRAMMAR);
        }
        operands.expect("FROM");
        List<String> table = new ArrayList<>();
        do {
            table.add(operands.name());
        } while (table.size() < MAX_NAME_PARTS && tokens.accept("."));
        String alias = alias();
        Condition where =
                tokens.accept("WHERE") ? withoutRowNumbers(new ConditionParser(tokens, operands).any()) : null;
        if (countName == null && tokens.accept("FETCH")) {
            fetch();
        }
        end();
        operands.requireOwnTable(alias == null ? table : List.of(alias));
        return new Select(table, items, where, limit, countName);
    }

    private void selectList() {
        if (tokens.peek().is("COUNT") && tokens.peekSecond().is("(")) {
            operands.expect("COUNT", "(");
            operands.expect(tokens.peek().text().equals("1") ? "1" : "*", ")");
            String alias = alias();
            countName = alias == null ? "COUNT(*)" : alias;
            return;
        }
        do {
            Token start = tokens.peek();
            if (!(operands.valueOrStar() instanceof Operand.Variable value)) {
                throw operands.unsupported(start);
            }
            String alias = value.equals(Select.Item.STAR.value()) ? null : alias();
            items.add(new Select.Item(value, alias == null ? value.heading() : alias));
        } while (tokens.accept(","));
    }

    private @Nullable String alias() {
        Token next = tokens.peek();
        boolean free = next.type() == Token.Type.QUOTED_NAME
                || (next.isName()
                        && !next.is("FETCH")
                        && Identifiers.quote(next.text()).equals(next.text()));
        return tokens.accept("AS") || free ? operands.name() : null;
    }

    private void fetch() {
        operands.expect(tokens.peek().is("NEXT") ? "NEXT" : "FIRST");
        limitTo(
                tokens.peek().type() == Token.Type.NUMBER
                        ? Literals.number(tokens.take().text()).value()
                        : BigDecimal.ONE);
        operands.expect(tokens.peek().is("ROW") ? "ROW" : "ROWS", "ONLY");
    }

    private void end() {
        boolean closed = false;
        while (tokens.accept(";")) {
            closed = true;
        }
        if (!tokens.atEnd()) {
            throw closed
                    ? Refusal.usage("the query goes on after a semicolon; give one statement")
                    : operands.unsupported(tokens.peek());
        }
    }

    /** Turns the bounds on ROWNUM that the whole condition requires into the limit. */
    private @Nullable Condition withoutRowNumbers(Condition condition) {
        if (condition.operands().noneMatch(Operand.RowNumber.ROWNUM::equals)) {
            return condition;
        }
        if (condition instanceof Condition.Junction junction && junction.all()) {
            List<Condition> rest = new ArrayList<>();
            for (Condition part : junction.parts()) {
                Condition kept = withoutRowNumbers(part);
                if (kept != null) {
                    rest.add(kept);
                }
            }
            return rest.isEmpty() ? null : new Condition.Junction(true, rest);
        }
        if (condition instanceof Condition.Comparison typed) {
            boolean left = typed.left() == Operand.RowNumber.ROWNUM;
            Operator operator = left ? typed.operator() : typed.operator().mirrored();
            if ((left ? typed.right() : typed.left()) instanceof Operand.Exact bound) {
                if (operator == Operator.LESS) {
                    limitTo(bound.value().setScale(0, RoundingMode.CEILING).subtract(BigDecimal.ONE));
                    return null;
                } else if (operator == Operator.AT_MOST
                        || (operator == Operator.EQUAL && bound.value().compareTo(BigDecimal.ONE) == 0)) {
                    limitTo(bound.value());
                    return null;
                }
            }
        }
        throw Refusal.usage("ROWNUM is taken only as ROWNUM <= n, ROWNUM < n or ROWNUM = 1, with no OR or NOT over it");
    }

    private void limitTo(BigDecimal rows) {
        limit = rows.max(BigDecimal.ZERO).min(BigDecimal.valueOf(limit)).longValue();
    }
}
