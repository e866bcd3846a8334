package io.github.unrman.decoder.ddl;

import io.github.unrman.model.Refusal;
import java.util.regex.Pattern;

/** A position in SQL text, with two tokens in view. */
public final class Tokens {
    private static final Pattern INTEGER = Pattern.compile("\\d{1,9}");

    private final Lexer lexer;
    private Token current;
    private Token following;

    public Tokens(String source) {
        lexer = new Lexer(source);
        current = lexer.next();
        following = lexer.next();
    }

    public Token peek() {
        return current;
    }

    public Token peekSecond() {
        return following;
    }

    public Token take() {
        Token taken = current;
        current = following;
        following = lexer.next();
        return taken;
    }

    public boolean atEnd() {
        return current.type() == Token.Type.END;
    }

    /** Takes the keyword or symbol if it comes next. */
    public boolean accept(String keyword) {
        boolean found = current.is(keyword);
        if (found) {
            take();
        }
        return found;
    }

    void expect(String... keywords) {
        for (String keyword : keywords) {
            if (!accept(keyword)) {
                throw fault("expected '" + keyword + "'");
            }
        }
    }

    /** Passes over final semicolons, and requires that nothing follows. */
    void expectEnd(String problem) {
        while (current.is(";")) {
            take();
        }
        if (!atEnd()) {
            throw fault(problem);
        }
    }

    String name(String what) {
        if (!current.isName()) {
            throw fault("expected " + what);
        }
        return take().text();
    }

    int integer(String what, int min, int max) {
        Token start = current;
        int sign = accept("-") ? -1 : 1;
        if (current.type() == Token.Type.NUMBER
                && INTEGER.matcher(current.text()).matches()) {
            int value = sign * Integer.parseInt(take().text());
            if (value >= min && value <= max) {
                return value;
            }
        }
        throw fault(start, "expected " + what + " from " + min + " to " + max);
    }

    /** Passes over one token, or over a bracket with all that it holds. */
    void skip() {
        Token start = current;
        int depth = 0;
        do {
            if (atEnd()) {
                throw fault(start, "this bracket is not closed");
            }
            Token token = take();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        } while (depth > 0);
    }

    Refusal fault(String problem) {
        return fault(current, problem);
    }

    Refusal fault(Token token, String problem) {
        return lexer.fault(token.start(), problem);
    }
}
