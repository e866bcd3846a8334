package io.github.unrman.internal.batch;

import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code [[PDB.]OWNER.]NAME} with wildcards. It is no regular expression, since those can take for ever. */
final class TablePattern {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CHARACTER = -2;
    private static final int[] ANYTHING = {ANY_TEXT};
    private static final int PARTS = 3;
    private static final Pattern PART = Pattern.compile("\\s*+(?:\"([^\"]++)\"|([^\\s\".,;]++))[\\s;]*+(\\.|,|$)");

    private final String text;
    private final int[] container;
    private final int[] owner;
    private final int[] name;

    private TablePattern(String text, List<int[]> parts) {
        if (parts.size() > PARTS) {
            throw Refusal.usage("'" + text + "' has too many parts; a table is named [[PDB.]OWNER.]NAME");
        }
        this.text = text;
        container = parts.size() > 2 ? parts.get(0) : ANYTHING;
        owner = parts.size() > 1 ? parts.get(parts.size() - 2) : ANYTHING;
        name = parts.get(parts.size() - 1);
    }

    /**
     * The patterns of some lists, each with commas between its patterns.
     *
     * @param ofOwners whether they end with an owner, and stand for all its tables
     */
    static List<TablePattern> parse(List<String> lists, boolean ofOwners) {
        List<TablePattern> patterns = new ArrayList<>();
        for (String list : lists) {
            Matcher part = PART.matcher(list);
            int at = 0;
            do {
                int start = at;
                List<int[]> parts = new ArrayList<>();
                do {
                    if (!part.region(at, list.length()).lookingAt()) {
                        throw Refusal.usage("'" + list + "' is no list of names, such as 'A,B*'."
                                + " A name with blanks in it needs double quotes");
                    }
                    parts.add(
                            part.group(1) == null
                                    ? wild(part.group(2))
                                    : part.group(1).codePoints().toArray());
                    at = part.end();
                } while (part.group(3).equals("."));
                if (ofOwners) {
                    parts.add(ANYTHING);
                }
                patterns.add(
                        new TablePattern(list.substring(start, part.start(3)).strip(), parts));
            } while (!list.substring(at).isBlank());
        }
        return patterns;
    }

    boolean fits(String containerName, TableName table) {
        return fits(name, table.name()) && fits(owner, table.owner()) && fits(container, containerName);
    }

    boolean namesContainer(String containerName) {
        return isLiteral(container) && fits(container, containerName);
    }

    boolean namesOwner() {
        return isLiteral(owner);
    }

    boolean namesTable() {
        return isLiteral(name);
    }

    @Override
    public String toString() {
        return text;
    }

    private static int[] wild(String word) {
        return word.codePoints()
                .map(c -> c == '*' || c == '%' ? ANY_TEXT : c == '?' ? ANY_CHARACTER : Character.toUpperCase(c))
                .toArray();
    }

    private static boolean isLiteral(int[] pattern) {
        return Arrays.stream(pattern).allMatch(c -> c >= 0);
    }

    /** After a mismatch, only the last wildcard need take one more character. */
    private static boolean fits(int[] pattern, String text) {
        int next = 0;
        int wildcard = -1;
        int wildcardEnd = 0;
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            if (next < pattern.length && pattern[next] == ANY_TEXT) {
                wildcard = next++;
                wildcardEnd = at;
            } else if (next < pattern.length && (pattern[next] == ANY_CHARACTER || pattern[next] == c)) {
                next++;
                at += Character.charCount(c);
            } else if (wildcard >= 0) {
                next = wildcard + 1;
                wildcardEnd = text.offsetByCodePoints(wildcardEnd, 1);
                at = wildcardEnd;
            } else {
                return false;
            }
        }
        return Arrays.stream(pattern, next, pattern.length).allMatch(c -> c == ANY_TEXT);
    }
}
