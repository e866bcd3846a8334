package io.github.unrman.decoder.ddl;

import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.function.IntPredicate;

/** Cuts SQL text into tokens, leaving out blanks and comments. */
final class Lexer {
    private static final int SHOWN_CHARACTERS = 30;
    private static final List<String> PAIRS = List.of("<=", ">=", "<>", "!=", "^=");

    private final String source;
    private int at;

    Lexer(String source) {
        this.source = source;
    }

    static boolean isWordPart(int c) {
        return Character.isLetterOrDigit(c)
                || c == '_'
                || c == '$'
                || c == '#'
                || Character.getType(c) == Character.NON_SPACING_MARK
                || Character.getType(c) == Character.COMBINING_SPACING_MARK;
    }

    /** Upper case letter by letter, as Oracle has it: a sharp s stays one letter. */
    static String upperCase(String word) {
        StringBuilder upper = new StringBuilder(word.length());
        for (int i = 0; i < word.length(); i++) {
            upper.append(Character.toUpperCase(word.charAt(i)));
        }
        return upper.toString();
    }

    Token next() {
        skipBlanks();
        int start = at;
        if (at == source.length()) {
            return new Token(Token.Type.END, "", start);
        }
        int first = source.codePointAt(at);
        if (first == '"') {
            skipPast(1, "\"", "this quoted name is not closed");
            if (at == start + 2) {
                throw fault(start, "a name cannot be empty");
            }
            return new Token(Token.Type.QUOTED_NAME, source.substring(start + 1, at - 1), start);
        }
        if (first == '\'') {
            return string(start);
        }
        if (isDigit(at) || (first == '.' && isDigit(at + 1))) {
            return number();
        }
        if (Character.isLetter(first)) {
            return word();
        }
        at += PAIRS.stream().anyMatch(pair -> source.startsWith(pair, start)) ? 2 : Character.charCount(first);
        return new Token(Token.Type.SYMBOL, source.substring(start, at), start);
    }

    /** A usage refusal that shows the place. */
    Refusal fault(int position, String problem) {
        if (position >= source.length()) {
            return Refusal.usage(problem + ", at the end of the text");
        }
        int lineStart = source.lastIndexOf('\n', position) + 1;
        long line =
                source.substring(0, lineStart).chars().filter(c -> c == '\n').count() + 1;
        String shown = source.substring(position, Math.min(source.length(), position + SHOWN_CHARACTERS));
        return Refusal.usage(
                problem + ", at " + (line > 1 ? "line " + line + ", " : "") + "character " + (position - lineStart + 1)
                        + ": " + shown.replaceAll("[\\s\\p{Cc}]+", " ").strip());
    }

    private Token word() {
        int start = at;
        skipWhile(Lexer::isWordPart);
        String word = upperCase(source.substring(start, at));
        if ((word.equals("Q") || word.equals("NQ")) && source.startsWith("'", at) && at + 1 < source.length()) {
            char opening = source.charAt(at + 1);
            int bracket = "([{<".indexOf(opening);
            skipPast(2, (bracket < 0 ? opening : ")]}>".charAt(bracket)) + "'", "this string is not closed");
            return new Token(Token.Type.STRING, source.substring(start, at), start);
        }
        return word.equals("N") && source.startsWith("'", at) ? string(start) : new Token(Token.Type.WORD, word, start);
    }

    private Token string(int start) {
        while (source.startsWith("'", at)) {
            skipPast(1, "'", "this string is not closed");
        }
        return new Token(Token.Type.STRING, source.substring(start, at), start);
    }

    private Token number() {
        int start = at;
        skipDigits();
        if (source.startsWith(".", at)) {
            at++;
            skipDigits();
        }
        int digits = at + (source.startsWith("-", at + 1) || source.startsWith("+", at + 1) ? 2 : 1);
        if (source.regionMatches(true, at, "E", 0, 1) && isDigit(digits)) {
            at = digits;
            skipDigits();
        }
        return new Token(Token.Type.NUMBER, source.substring(start, at), start);
    }

    private void skipDigits() {
        while (isDigit(at)) {
            at++;
        }
    }

    private boolean isDigit(int position) {
        return position < source.length() && source.charAt(position) >= '0' && source.charAt(position) <= '9';
    }

    private void skipBlanks() {
        while (true) {
            skipWhile(c -> Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF');
            if (source.startsWith("--", at)) {
                skipWhile(c -> c != '\n' && c != '\r');
            } else if (source.startsWith("/*", at)) {
                skipPast(2, "*/", "this comment is not closed");
            } else {
                return;
            }
        }
    }

    private void skipWhile(IntPredicate wanted) {
        while (at < source.length() && wanted.test(source.codePointAt(at))) {
            at += Character.charCount(source.codePointAt(at));
        }
    }

    private void skipPast(int openingLength, String closing, String problem) {
        int found = source.indexOf(closing, at + openingLength);
        if (found < 0) {
            throw fault(at, problem);
        }
        at = found + closing.length();
    }
}
