package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.FileHeader;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The core tables, as the statements in bootstrap$ define them. */
final class Bootstrap {
    private static final Pattern CREATE = Pattern.compile("CREATE (?:TABLE|CLUSTER) \"?([\\w$#]+)\"? ?\\(");
    private static final Pattern EXTENTS = Pattern.compile("EXTENTS \\(FILE (\\d{1,4}) BLOCK (\\d{1,10})\\)");
    private static final Pattern OBJECT_NUMBER = Pattern.compile("OBJNO (\\d{1,9})");
    private static final Pattern CLUSTERED =
            Pattern.compile("TABNO (\\d{1,3})\\s*\\)\\s*CLUSTER \"?([\\w$#]+)\"? ?\\(([^)]*)\\)");

    private final Map<String, String> statements = new HashMap<>();

    Bootstrap(List<String> texts) {
        for (String text : texts) {
            Matcher create = CREATE.matcher(text);
            if (create.lookingAt()) {
                statements.put(create.group(1), text);
            }
        }
    }

    static Bootstrap read(DictionaryReader reader, FileHeader systemFile) {
        int root = systemFile.rootRdba();
        SegmentAddress address = new SegmentAddress(0, root >>> 22, systemFile.blockNumber(root));
        List<String> texts = new ArrayList<>();
        SystemTable table = new SystemTable("BOOTSTRAP$", address, 0, 0, 0, Map.of("SQL_TEXT", 2));
        reader.read(new Query(table, "SQL_TEXT", row -> texts.add(row.rawText("SQL_TEXT"))));
        return new Bootstrap(texts);
    }

    SystemTable table(String name) {
        String statement = statement(name);
        Matcher clustered = CLUSTERED.matcher(statement);
        if (!clustered.find()) {
            return new SystemTable(name, address(name), objectNumber(name), 0, 0, positions(name, List.of()));
        }
        List<String> key = List.of(clustered.group(3).replaceAll("[\"\\s]", "").split(",", -1));
        int table = Integer.parseInt(clustered.group(1));
        return new SystemTable(
                name,
                address(clustered.group(2)),
                objectNumber(clustered.group(2)),
                table,
                key.size(),
                positions(name, key));
    }

    private String statement(String name) {
        String statement = statements.get(name);
        if (statement == null) {
            throw Refusal.input("bootstrap$ does not define " + name);
        }
        return statement;
    }

    private int objectNumber(String name) {
        Matcher number = OBJECT_NUMBER.matcher(statement(name));
        return number.find() ? Integer.parseInt(number.group(1)) : 0;
    }

    private SegmentAddress address(String name) {
        Matcher extents = EXTENTS.matcher(statement(name));
        if (!extents.find()) {
            throw Refusal.input("bootstrap$ gives no address for " + name);
        }
        return new SegmentAddress(0, Integer.parseInt(extents.group(1)), Long.parseLong(extents.group(2)));
    }

    /** A cluster's key is stored first, wherever it is declared. */
    private Map<String, Integer> positions(String name, List<String> key) {
        List<DeclaredColumn> columns = new ArrayList<>(declaredColumns(name));
        columns.removeIf(column -> key.contains(column.name()));
        Map<String, Integer> positions = new HashMap<>();
        key.forEach(column -> positions.put(column, positions.size()));
        DeclaredColumn.inStoredOrder(columns).forEach(column -> positions.put(column.name(), positions.size()));
        return positions;
    }

    private List<DeclaredColumn> declaredColumns(String name) {
        String statement = statement(name);
        int start = statement.indexOf('(') + 1;
        int end = start;
        for (int depth = 1; depth > 0 && end < statement.length(); end++) {
            char c = statement.charAt(end);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        try {
            return ColumnList.parse(statement.substring(start, Math.max(start, end - 1)));
        } catch (Refusal e) {
            throw Refusal.input("bootstrap$ defines " + name + " in a way that is not understood: " + e.getMessage());
        }
    }
}
