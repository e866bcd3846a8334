package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.Block;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The core tables, as the statements in bootstrap$ define them. Their wording is that of published 11.2 rows. */
final class Bootstrap {
    private static final Pattern CREATE = Pattern.compile("CREATE (?:TABLE|CLUSTER) \"?([\\w$#]+)\"? ?\\(");
    private static final Pattern EXTENTS = Pattern.compile("EXTENTS \\(FILE (\\d{1,4}) BLOCK (\\d{1,10})\\)");
    private static final Pattern OBJECT_NUMBER = Pattern.compile("OBJNO (\\d{1,9})");
    private static final Pattern TABLE_NUMBER = Pattern.compile("TABNO (\\d{1,3})");
    private static final Pattern CLUSTERED = Pattern.compile("\\sCLUSTER \"?([\\w$#]+)\"? ?\\(([^)]*)\\)");
    /** A column's name and the first word of its type, which is all that its stored position depends on. */
    private static final Pattern COLUMN = Pattern.compile("[(,]\\s*\"?([A-Z][\\w$#]*)\"?\\s+([A-Z]+)");

    private static final int OBJECT_ID = 59;
    /** Where the segment header of bootstrap$ is from 11g on, and in a database that began before. */
    private static final List<Long> USUAL_BLOCKS = List.of(520L, 377L);

    private final Map<String, String> statements = new HashMap<>();

    Bootstrap(List<String> texts) {
        for (String text : texts) {
            Matcher create = CREATE.matcher(text);
            if (create.lookingAt()) {
                statements.put(create.group(1), text);
            }
        }
    }

    /**
     * The block with the segment header of bootstrap$, or 0 if this is not a container's first file. The file header's
     * pointer is known only in a smallfile without containers, so elsewhere the block itself must show what it is.
     */
    static long find(BlockSource blocks, Datafile file) {
        FileHeader header = file.header();
        int root = header.rootRdba();
        long stated = header.blockNumber(root);
        if (header.tablespaceNumber() != 0 || (root != 0 && stated <= header.blocks())) {
            return header.tablespaceNumber() == 0 ? stated : 0;
        }
        return USUAL_BLOCKS.stream()
                .filter(block -> isHeader(blocks, file, block))
                .findFirst()
                .orElse(stated);
    }

    private static boolean isHeader(BlockSource blocks, Datafile file, long number) {
        try {
            Block block = blocks.read(file, number);
            return block != null
                    && SegmentHeader.is(block)
                    && SegmentHeader.read(block).dataObjectId() == OBJECT_ID;
        } catch (DamagedBlock | MalformedBlock e) {
            return false;
        }
    }

    static Bootstrap read(DictionaryReader reader, SegmentAddress address) {
        List<String> texts = new ArrayList<>();
        SystemTable table = new SystemTable("BOOTSTRAP$", address, 0, 0, 0, Map.of("SQL_TEXT", 2));
        reader.read(new DictionaryQuery(table, "SQL_TEXT", row -> texts.add(row.rawText("SQL_TEXT"))));
        return new Bootstrap(texts);
    }

    SystemTable table(String name) {
        String statement = statement(name);
        Matcher clustered = CLUSTERED.matcher(statement);
        Matcher number = TABLE_NUMBER.matcher(statement);
        if (!clustered.find() || !number.find()) {
            return new SystemTable(name, address(name), objectNumber(name), 0, 0, positions(name, List.of()));
        }
        List<String> key = List.of(clustered.group(2).replaceAll("[\"\\s]", "").split(",", -1));
        int table = Integer.parseInt(number.group(1));
        return new SystemTable(
                name,
                address(clustered.group(1)),
                objectNumber(clustered.group(1)),
                table,
                key.size(),
                positions(name, key));
    }

    private String statement(String name) {
        String statement = statements.get(name);
        if (statement == null) {
            throw Refusal.of(Reason.NO_DICTIONARY, "bootstrap$ does not define " + name);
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
            throw Refusal.of(Reason.NO_DICTIONARY, "bootstrap$ gives no address for " + name);
        }
        return new SegmentAddress(0, Integer.parseInt(extents.group(1)), Long.parseLong(extents.group(2)));
    }

    /** A LONG trades places with the last column, and a cluster's key is stored first, wherever it is declared. */
    private Map<String, Integer> positions(String name, List<String> key) {
        List<String> columns = new ArrayList<>();
        int longAt = -1;
        for (Matcher column = COLUMN.matcher(columnList(statement(name))); column.find(); ) {
            longAt = column.group(2).equals("LONG") ? columns.size() : longAt;
            columns.add(column.group(1));
        }
        if (longAt >= 0) {
            Collections.swap(columns, longAt, columns.size() - 1);
        }
        Map<String, Integer> positions = new HashMap<>();
        Stream.concat(key.stream(), columns.stream())
                .forEach(column -> positions.putIfAbsent(column, positions.size()));
        return positions;
    }

    private static String columnList(String statement) {
        int start = statement.indexOf('(');
        int end = start + 1;
        for (int depth = 1; depth > 0 && end < statement.length(); end++) {
            char c = statement.charAt(end);
            depth += c == '(' ? 1 : c == ')' ? -1 : 0;
        }
        return statement.substring(start, end);
    }
}
