package io.github.unrman.cli;

import io.github.unrman.model.Refusal;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the words of each {@code @file} in its place. Picocli's own way comes too late to choose the command by. */
final class ArgumentFiles {
    private static final class Syntax {
        /** A backslash is no escape, since paths on Windows have it. One at the end of a line is passed over. */
        static final Pattern TOKEN = Pattern.compile(
                "[\\s\\p{Z}]++|#[^\\r\\n]*+|\\\\(?=\\h*+(?:[\\r\\n]|$))|(?<word>(?:[^\\s\\p{Z}'\"]++|'[^']*+'|\"[^\"]*+\")++)");

        static final Pattern QUOTED = Pattern.compile("'([^']*+)'|\"([^\"]*+)\"");
    }

    private ArgumentFiles() {}

    /** A source whose own name starts with the sign stays as it is, as does all after {@code --}. */
    static String[] expand(String... args) {
        List<String> words = new ArrayList<>();
        for (String word : args) {
            if (word.length() > 1 && word.startsWith("@") && !words.contains("--") && !new File(word).exists()) {
                words.addAll(wordsOf(TextFile.read(word.substring(1), word), word));
            } else {
                words.add(word);
            }
        }
        return words.toArray(String[]::new);
    }

    private static List<String> wordsOf(String text, String file) {
        List<String> words = new ArrayList<>();
        Matcher token = Syntax.TOKEN.matcher(text);
        for (int at = 0; at < text.length(); at = token.end()) {
            if (!token.region(at, text.length()).lookingAt()) {
                throw Refusal.usage(
                        file + ", line " + text.substring(0, at + 1).lines().count() + ": a quote is not closed");
            } else if (token.group("word") != null) {
                words.add(Syntax.QUOTED.matcher(token.group()).replaceAll("$1$2"));
            }
        }
        return words;
    }
}
