package io.github.unrman.internal.query;

import io.github.unrman.decoder.ddl.Token;
import io.github.unrman.decoder.ddl.Tokens;
import io.github.unrman.internal.names.Names;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Reads columns, literals and calls of functions. */
final class OperandParser {
    /** Words that would be misread as the names of columns. */
    private static final Set<String> NO_NAMES = Set.of(("SELECT FROM WHERE DISTINCT UNIQUE ALL ANY AND OR NOT PRIOR OF"
                    + " EXISTS CASE LEVEL SYSDATE SYSTIMESTAMP CURRENT_DATE CURRENT_TIMESTAMP USER UID ORA_ROWSCN")
            .split(" "));

    private final String sql;
    private final Tokens tokens;
    /** What stood before the names of columns. The select list is read before the table is known. */
    private final Set<List<String>> qualifiers = new LinkedHashSet<>();

    OperandParser(String sql, Tokens tokens) {
        this.sql = sql;
        this.tokens = tokens;
    }

    Operand value() {
        Token start = tokens.peek();
        Operand value = valueOrStar();
        if (value.equals(Select.Item.STAR.value())) {
            throw unsupported(start);
        }
        return value;
    }

    Operand valueOrStar() {
        Token token = tokens.peek();
        if (tokens.accept("(")) {
            Operand inner = value();
            expect(")");
            return inner;
        } else if (token.is("-") || token.is("+")) {
            return signed(tokens.take());
        } else if (token.type() == Token.Type.NUMBER) {
            return Literals.number(tokens.take().text());
        } else if (token.type() == Token.Type.STRING) {
            return Literals.text(tokens.take().text());
        } else if (token.type() != Token.Type.WORD) {
            return column();
        } else if (tokens.peekSecond().is("(")) {
            return call(tokens.take());
        } else if ((token.is("DATE") || token.is("TIMESTAMP"))
                && tokens.peekSecond().type() == Token.Type.STRING) {
            return Literals.time(tokens.take().text() + " " + tokens.take().text());
        }
        Operand word = switch (token.text()) {
            case "NULL", "TRUE", "FALSE" -> Operand.Word.valueOf(token.text());
            case "ROWNUM" -> Operand.RowNumber.ROWNUM;
            case "BINARY_FLOAT_NAN", "BINARY_DOUBLE_NAN" -> new Operand.NonFinite(Double.NaN);
            case "BINARY_FLOAT_INFINITY", "BINARY_DOUBLE_INFINITY" -> new Operand.NonFinite(Double.POSITIVE_INFINITY);
            default -> null;
        };
        if (word == null) {
            return column();
        }
        tokens.take();
        return word;
    }

    String name() {
        if (!tokens.peek().isName() || tokens.peek().isOneOf(NO_NAMES)) {
            throw unsupported(tokens.peek());
        }
        return tokens.take().text();
    }

    void expect(String... words) {
        for (String word : words) {
            if (tokens.peek().type() == Token.Type.QUOTED_NAME
                    || !tokens.peek().text().equals(word)) {
                throw unsupported(tokens.peek());
            }
            tokens.take();
        }
    }

    Refusal unsupported(Token from) {
        return QueryTokens.unsupported(sql, from);
    }

    /** Refuses columns that were said to be of another table than this name or alias. */
    void requireOwnTable(List<String> table) {
        for (List<String> qualifier : qualifiers) {
            int extra = table.size() - qualifier.size();
            if (extra < 0 || !table.subList(extra, table.size()).equals(qualifier)) {
                throw Refusal.usage("the query has a column of " + Names.dotted(qualifier.toArray(String[]::new))
                        + ", but calls its table " + Names.dotted(table.toArray(String[]::new)));
            }
        }
    }

    private Operand signed(Token sign) {
        Operand number =
                tokens.peek().type() == Token.Type.SYMBOL && !tokens.peek().is("(") ? null : value();
        if (number instanceof Operand.Exact exact) {
            return sign.is("-") ? new Operand.Exact(exact.value().negate()) : exact;
        } else if (number instanceof Operand.NonFinite other) {
            return sign.is("-") ? new Operand.NonFinite(-other.value()) : other;
        }
        throw unsupported(sign);
    }

    private Operand column() {
        List<String> qualifier = new ArrayList<>();
        while (tokens.peekSecond().is(".")) {
            qualifier.add(name());
            tokens.take();
        }
        qualifiers.add(qualifier);
        if (tokens.peek().is("ROWID")) {
            throw Refusal.usage(
                    "the query has `ROWID`, which is not supported",
                    Remedy.use(Setting.ROWID, "to add it as a column"));
        }
        return tokens.accept("*") ? Select.Item.STAR.value() : new Operand.Name(name());
    }

    private Operand call(Token function) {
        if (!function.isOneOf(Functions.NAMES)) {
            throw unsupported(function);
        }
        List<Operand> arguments = new ArrayList<>();
        expect("(");
        do {
            arguments.add(value());
        } while (tokens.accept(","));
        expect(")");
        Operand result = Functions.apply(function.text(), arguments);
        if (result == null) {
            throw unsupported(function);
        }
        return result;
    }
}
