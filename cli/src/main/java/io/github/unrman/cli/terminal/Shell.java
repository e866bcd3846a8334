package io.github.unrman.cli.terminal;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes commands that a POSIX shell reads back as the same words. */
public final class Shell {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z0-9_./:,+@%-]+");

    private Shell() {}

    public static String command(List<String> words) {
        return words.stream().map(Shell::quote).collect(Collectors.joining(" "));
    }

    private static String quote(String word) {
        if (PLAIN.matcher(word).matches()) {
            return word;
        }
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c == '\'') {
                quoted.append("'\\''");
            } else if (Printable.steers(c)) {
                quoted.append("'$'");
                for (byte part : String.valueOf(c).getBytes(StandardCharsets.UTF_8)) {
                    quoted.append("\\x").append(HexFormat.of().toHexDigits(part));
                }
                quoted.append("''");
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('\'').toString();
    }
}
