package io.github.unrman.internal.query;

import io.github.unrman.decoder.ddl.Token;
import io.github.unrman.decoder.ddl.Tokens;
import io.github.unrman.model.Refusal;
import java.util.Set;

/** The tokens of a query, within the limits on its size. */
final class QueryTokens {
    static final String GRAMMAR = "A query is SELECT columns FROM table [WHERE condition] [FETCH FIRST n ROWS ONLY],"
            + " and a condition has columns, literals, comparisons, IN, BETWEEN, LIKE, IS NULL, AND, OR and NOT";

    private static final int MAX_CHARACTERS = 1_000_000;
    private static final int MAX_TOKENS = 25_000;
    private static final int MAX_CONNECTIVES = 1000;
    private static final int MAX_DEPTH = 32;
    private static final int SHOWN_CHARACTERS = 40;
    private static final Set<String> CONNECTIVES = Set.of("AND", "OR", "NOT");

    private QueryTokens() {}

    /** Checks the limits first, so that the parser can recurse freely. */
    static Tokens of(String sql) {
        limit(sql.length(), MAX_CHARACTERS, "characters");
        int count = 0;
        int depth = 0;
        int connectives = 0;
        for (Tokens tokens = new Tokens(sql); !tokens.atEnd(); ) {
            Token token = tokens.take();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            connectives += token.isOneOf(CONNECTIVES) ? 1 : 0;
            limit(++count, MAX_TOKENS, "words, values and signs");
            limit(depth, MAX_DEPTH, "brackets within each other");
            limit(connectives, MAX_CONNECTIVES, "of AND, OR and NOT");
        }
        return new Tokens(sql);
    }

    /** The refusal of all that starts at this token. */
    static Refusal unsupported(String sql, Token token) {
        int at = token.start();
        String before = oneLine(sql.substring(Math.max(0, at - SHOWN_CHARACTERS), at));
        String rest = oneLine(sql.substring(at, Math.min(sql.length(), at + SHOWN_CHARACTERS)));
        String problem = rest.isEmpty()
                ? before.isEmpty() ? "the query is empty" : "the query ends too early, after `" + before + "`"
                : "the query has `" + rest + "`" + (before.isEmpty() ? "" : " after `" + before + "`")
                        + ", which is not supported";
        return Refusal.usage(problem + ". " + GRAMMAR);
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s+", " ").strip();
    }

    private static void limit(int count, int most, String what) {
        if (count > most) {
            throw Refusal.usage("the query has more than " + most + " " + what + "; make it simpler");
        }
    }
}
