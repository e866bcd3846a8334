package io.github.unrman.internal.query;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.names.Names;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;
import net.sf.jsqlparser.schema.Column;

/**
 * Turns the parser's columns and literals into ours.
 *
 * @param table the name or alias that may stand before a column
 */
record Operands(SqlText text, List<String> table) {
    private static final Pattern DOTTED = Pattern.compile("[\\w\".]+");
    private static final Set<String> COMPUTED =
            Set.of("ROWID", "ROWNUM", "LEVEL", "SYSDATE", "SYSTIMESTAMP", "USER", "UID", "ORA_ROWSCN");

    static List<String> name(SqlText text, String dotted) {
        if (!DOTTED.matcher(dotted).matches()) {
            throw text.unsupported(dotted);
        }
        return Identifiers.parse(text.typed(dotted));
    }

    Operand of(Expression expression) {
        String spelled = expression.toString();
        if (expression instanceof ParenthesedExpressionList<?> list && list.size() == 1) {
            return of(list.get(0));
        } else if (expression instanceof Column) {
            return named(spelled);
        } else if (expression instanceof LongValue || expression instanceof DoubleValue) {
            return Literals.number(spelled);
        } else if (expression instanceof StringValue && spelled.startsWith("'")) {
            return Literals.text(text.typed(spelled));
        } else if (expression instanceof NullValue || expression instanceof BooleanValue) {
            return Operand.Word.valueOf(spelled.toUpperCase(Locale.ROOT));
        } else if (expression instanceof DateTimeLiteralExpression && spelled.matches("(DATE|TIMESTAMP) '.*")) {
            return Literals.time(text.typed(spelled));
        } else if (expression instanceof SignedExpression signed) {
            Operand number = of(signed.getExpression());
            if (number instanceof Operand.Exact exact) {
                return signed.getSign() == '-' ? new Operand.Exact(exact.value().negate()) : exact;
            } else if (number instanceof Operand.NonFinite other) {
                return signed.getSign() == '-' ? new Operand.NonFinite(-other.value()) : other;
            }
        }
        throw text.unsupported(spelled);
    }

    void requireOwnTable(List<String> qualifier) {
        int extra = table.size() - qualifier.size();
        if (extra < 0 || !table.subList(extra, table.size()).equals(qualifier)) {
            throw Refusal.usage("the query has a column of " + Names.dotted(qualifier.toArray(String[]::new))
                    + ", but calls its table " + Names.dotted(table.toArray(String[]::new)));
        }
    }

    private Operand named(String spelled) {
        if (spelled.matches("BINARY_(FLOAT|DOUBLE)_(NAN|INFINITY)")) {
            return new Operand.NonFinite(spelled.endsWith("NAN") ? Double.NaN : Double.POSITIVE_INFINITY);
        }
        if (COMPUTED.contains(spelled.substring(spelled.lastIndexOf('.') + 1))) {
            throw spelled.endsWith("ROWID")
                    ? Refusal.usage("the query has `ROWID`, which is not supported; --rowid adds it as a column")
                    : text.unsupported(spelled);
        }
        List<String> parts = name(text, spelled);
        requireOwnTable(parts.subList(0, parts.size() - 1));
        return new Operand.Name(parts.get(parts.size() - 1));
    }
}
