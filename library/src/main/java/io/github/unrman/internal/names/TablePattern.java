package io.github.unrman.internal.names;

import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code [[PDB.]OWNER.]NAME} with wildcards. */
public final class TablePattern {
    private static final Wildcard ANYTHING = wild("*");
    private static final int PARTS = 3;
    private static final Pattern PART = Pattern.compile("\\s*+(?:\"([^\"]++)\"|([^\\s\".,;]++))[\\s;]*+(\\.|,|$)");

    private final String text;
    private final Wildcard container;
    private final Wildcard owner;
    private final Wildcard name;
    private final Wildcard column;
    private final int length;

    private TablePattern(String text, List<Wildcard> parts, Wildcard column) {
        this.column = column;
        length = parts.size();
        if (parts.size() > PARTS) {
            throw Refusal.usage("'" + text + "' has too many parts; a table is named [[PDB.]OWNER.]NAME");
        }
        this.text = text;
        container = parts.size() > 2 ? parts.get(0) : ANYTHING;
        owner = parts.size() > 1 ? parts.get(parts.size() - 2) : ANYTHING;
        name = parts.isEmpty() ? ANYTHING : parts.get(parts.size() - 1);
    }

    /**
     * The patterns of some lists, each with commas between its patterns.
     *
     * @param ofOwners whether they end with an owner, and stand for all its tables
     */
    public static List<TablePattern> parse(List<String> lists, boolean ofOwners) {
        return parse(lists, (text, parts) -> {
            if (ofOwners) {
                parts.add(ANYTHING);
            }
            return new TablePattern(text, parts, ANYTHING);
        });
    }

    /** The same, of patterns that end with a column. */
    public static List<TablePattern> ofColumns(List<String> lists) {
        return parse(
                lists,
                (text, parts) ->
                        new TablePattern(text, parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1)));
    }

    private static List<TablePattern> parse(
            List<String> lists, BiFunction<String, List<Wildcard>, TablePattern> maker) {
        List<TablePattern> patterns = new ArrayList<>();
        for (String list : lists) {
            Matcher part = PART.matcher(list);
            int at = 0;
            do {
                int start = at;
                List<Wildcard> parts = new ArrayList<>();
                do {
                    if (!part.region(at, list.length()).lookingAt()) {
                        throw Refusal.usage("'" + list + "' is no list of names, such as 'A,B*'."
                                + " A name with blanks in it needs double quotes");
                    }
                    parts.add(
                            part.group(1) == null
                                    ? wild(part.group(2))
                                    : new Wildcard(part.group(1).codePoints()));
                    at = part.end();
                } while (part.group(3).equals("."));
                patterns.add(maker.apply(list.substring(start, part.start(3)).strip(), parts));
            } while (!list.substring(at).isBlank());
        }
        return patterns;
    }

    public boolean fits(String containerName, TableName table) {
        return name.matches(table.originalName()) && fitsOwner(table) && fitsContainer(containerName);
    }

    public boolean fitsOwner(TableName table) {
        return owner.matches(table.owner());
    }

    public boolean fitsContainer(String containerName) {
        return container.matches(containerName);
    }

    public boolean namesContainer(String containerName) {
        return container.isLiteral() && container.matches(containerName);
    }

    public boolean namesOwner() {
        return owner.isLiteral();
    }

    public boolean namesTable() {
        return name.isLiteral();
    }

    public boolean fitsColumn(String columnName) {
        return column.matches(columnName);
    }

    public boolean namesColumn() {
        return column.isLiteral();
    }

    public boolean isColumnName() {
        return length == 0 && namesColumn();
    }

    @Override
    public String toString() {
        return text;
    }

    private static Wildcard wild(String word) {
        return new Wildcard(word.codePoints()
                .map(c -> c == '*' || c == '%'
                        ? Wildcard.ANY_TEXT
                        : c == '?' ? Wildcard.ONE_CHARACTER : Character.toUpperCase(c)));
    }
}
