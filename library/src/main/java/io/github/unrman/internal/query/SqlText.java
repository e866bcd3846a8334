package io.github.unrman.internal.query;

import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query, cut up by Oracle's rules and put together as one plain line for the parser, whose own rules differ: it ends
 * a statement at empty lines, takes {@code //} for a comment, and splits quoted names at dots. So comments go, and each
 * text and name that could mislead it is replaced by its number in quotes.
 */
final class SqlText {
    private static final int MAX_CHARACTERS = 1_000_000;
    private static final int MAX_TOKENS = 25_000;
    private static final int MAX_CONNECTIVES = 1000;
    private static final int MAX_DEPTH = 32;
    private static final int SHOWN_CHARACTERS = 60;

    private static final Pattern TOKEN = Pattern.compile("""
            (?<blank> [\\s\\p{Z}\\uFEFF]++ | --[^\\r\\n]*+ | /\\*.*?\\*/ )
            | (?<text> [nN]?[qQ]' (?: \\[.*?\\] | \\(.*?\\) | \\{.*?\\} | <.*?> | (?<mark>\\S).*?\\k<mark> ) '
                | [nN]?'[^']*+(?:''[^']*+)*+' )
            | (?<quoted> "[^"]++" )
            | (?<number> (?:[0-9]++\\.?+[0-9]*+ | \\.[0-9]++) (?:[eE][-+]?[0-9]++)?+ (?![\\p{L}_]) )
            | (?<word> \\p{L}[\\p{L}\\p{Nd}\\p{Mn}\\p{Mc}_$\\#]*+ )
            | [<>!^]= | <> | \\|\\| | (?!/\\*)[-+*/=<>(),.;]
            """, Pattern.COMMENTS | Pattern.DOTALL);
    private static final Pattern STAND_IN = Pattern.compile("['\"](\\d+)['\"]");
    private static final Pattern PLAIN_WORD = Pattern.compile("\\w+");
    private static final Set<String> CONNECTIVES = Set.of("AND", "OR", "NOT");

    private final List<String> tokens = new ArrayList<>();
    private final List<String> originals = new ArrayList<>();
    private int depth;
    private int connectives;

    SqlText(String sql) {
        limit(sql.length(), MAX_CHARACTERS, "characters");
        Matcher token = TOKEN.matcher(sql);
        for (int at = 0; at < sql.length(); at = token.end()) {
            if (!token.region(at, sql.length()).lookingAt()) {
                throw unreadable(sql.substring(at));
            }
            if (token.start("blank") < 0) {
                add(token);
            }
        }
        while (!tokens.isEmpty() && tokens.get(tokens.size() - 1).equals(";")) {
            tokens.remove(tokens.size() - 1);
        }
        if (tokens.contains(";")) {
            throw Refusal.usage("the query goes on after a semicolon; give one statement");
        }
        if (tokens.isEmpty()) {
            throw Refusal.usage("the query is empty. " + SelectParser.GRAMMAR);
        }
    }

    String line() {
        return String.join(" ", tokens).replace(" . ", ".");
    }

    /** A piece of the line, with its texts and names as they were typed. */
    String typed(Object piece) {
        return STAND_IN.matcher(piece.toString())
                .replaceAll(found -> Matcher.quoteReplacement(originals.get(Integer.parseInt(found.group(1)))));
    }

    String shown(Object piece) {
        return shortened(typed(piece).strip());
    }

    Refusal unsupported(Object piece) {
        return Refusal.usage("the query has `" + shown(piece) + "`, which is not supported. " + SelectParser.GRAMMAR);
    }

    private void add(Matcher token) {
        String text = token.group();
        if (token.start("text") >= 0) {
            tokens.add("'" + originals.size() + "'");
            originals.add(text);
        } else if (token.start("quoted") >= 0
                || (token.start("word") >= 0 && !PLAIN_WORD.matcher(text).matches())) {
            tokens.add("\"" + originals.size() + "\"");
            originals.add(text);
        } else {
            String upper = text.toUpperCase(Locale.ROOT);
            tokens.add(upper);
            depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
            connectives += CONNECTIVES.contains(upper) ? 1 : 0;
        }
        limit(tokens.size(), MAX_TOKENS, "words, values and signs");
        limit(depth, MAX_DEPTH, "brackets within each other");
        limit(connectives, MAX_CONNECTIVES, "of AND, OR and NOT");
    }

    private static void limit(int count, int most, String what) {
        if (count > most) {
            throw Refusal.usage("the query has more than " + most + " " + what + "; make it simpler");
        }
    }

    private static Refusal unreadable(String rest) {
        boolean open = rest.startsWith("'") || rest.startsWith("\"") || rest.startsWith("/*");
        return Refusal.usage("the query cannot be read at `" + shortened(rest) + "`: "
                + (open ? "this is empty or not closed" : "no name, value or sign that is supported starts so"));
    }

    private static String shortened(String text) {
        String start = text.length() <= SHOWN_CHARACTERS ? text : text.substring(0, SHOWN_CHARACTERS) + "...";
        return start.replaceAll("\\s+", " ");
    }
}
