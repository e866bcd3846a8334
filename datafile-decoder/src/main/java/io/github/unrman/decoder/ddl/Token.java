package io.github.unrman.decoder.ddl;

import java.util.Set;

/**
 * A piece of SQL text.
 *
 * @param text a word in upper case, a quoted name without its quotes, or the characters of any other token
 * @param start its position in the source
 */
public record Token(Type type, String text, int start) {
    /** The kinds of tokens. */
    public enum Type {
        WORD,
        QUOTED_NAME,
        NUMBER,
        STRING,
        SYMBOL,
        END
    }

    /** Whether this is the keyword or symbol. */
    public boolean is(String keyword) {
        return (type == Type.WORD || type == Type.SYMBOL) && text.equals(keyword);
    }

    public boolean isOneOf(Set<String> keywords) {
        return type == Type.WORD && keywords.contains(text);
    }

    public boolean isName() {
        return type == Type.WORD || type == Type.QUOTED_NAME;
    }
}
