package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.scan.ScanPlanner;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.xml.TokenSet;
import io.github.unrman.decoder.xml.Vocabulary;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Reads the tables in which the user XDB numbers the names of binary XML. They are in SYSAUX, and only ever grow. */
final class TokenTables {
    private static final String SETS = "XDB$TTSET";
    private static final String NAMES = "X$QN";
    private static final String NAMESPACES = "X$NM";

    private final DataDictionary dictionary;
    private final SegmentSource source;
    private final ReadOptions options;
    private long scn = Long.MAX_VALUE;

    TokenTables(DataDictionary dictionary, SegmentSource source, ReadOptions options) {
        this.dictionary = dictionary;
        this.source = source;
        this.options = options;
    }

    Vocabulary read() {
        try {
            Map<String, TableDefinition> tables = define();
            Map<String, TokenSet> sets = new HashMap<>();
            for (List<String> row : rows(tables, SETS, "GUID", "TOKSUF")) {
                sets.put(row.get(0), set(tables, row.get(1)));
            }
            return Vocabulary.of(sets, scn, options.xmlParser());
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return Vocabulary.lacking(e.reason(), e.problem(), options.xmlParser());
        }
    }

    private Map<String, TableDefinition> define() {
        List<TableName> names = dictionary.objects.values().stream()
                .filter(object -> object.type() == ObjectRow.TABLE
                        && (object.name().equals(SETS)
                                || object.name().startsWith(NAMES)
                                || object.name().startsWith(NAMESPACES)))
                .map(dictionary::nameOf)
                .filter(name -> name.owner().equals("XDB"))
                .toList();
        TableDefiner definer = new TableDefiner(dictionary, names, true);
        return names.stream()
                .collect(Collectors.toMap(TableName::name, name -> definer.definition(name, null), (a, b) -> a));
    }

    private TokenSet set(Map<String, TableDefinition> tables, String suffix) {
        TokenSet set = new TokenSet(new HashMap<>(), new HashMap<>());
        for (List<String> row : rows(tables, NAMES + suffix, "ID", "NMSPCID", "LOCALNAME", "FLAGS")) {
            TokenSet.Name name = new TokenSet.Name(id(row.get(1)), row.get(2), (id(row.get(3)) & 1) != 0);
            set.names().merge(id(row.get(0)), name, TokenTables::same);
        }
        for (List<String> row : rows(tables, NAMESPACES + suffix, "ID", "NMSPCURI")) {
            set.namespaces().merge(id(row.get(0)), row.get(1), TokenTables::same);
        }
        return set;
    }

    /** As text, with RAW in hex. A row that lacks a value names nothing. */
    private List<List<String>> rows(Map<String, TableDefinition> tables, String name, String... columnNames) {
        TableDefinition table = tables.get(name);
        List<Column> columns = new ArrayList<>();
        for (String columnName : columnNames) {
            ColumnDefinition column = table == null ? null : table.column(columnName);
            boolean raw = !columnName.matches("TOKSUF|LOCALNAME|NMSPCURI");
            if (column == null || column.type().kind() != (raw ? OracleType.Kind.RAW : OracleType.Kind.VARCHAR2)) {
                throw Refusal.of(Reason.NO_DICTIONARY, "the dictionary has no XDB." + name + " of the known columns");
            }
            columns.add(new Column(columnName, column.type(), raw ? Simple.BYTE_ARRAY : Simple.STRING));
        }
        TableScan scan = new ScanPlanner(source, new ReadOptions(true, options.salvage(), false, options.charset(), 1))
                .plan(Objects.requireNonNull(table), columns, null);
        scn = Math.min(scn, scan.checkpoint().scn());
        // If the copy is older than a document, a name that was never committed may have left its id to another.
        boolean onlySettled = !options.asStored()
                && scan.checkpoint().scn() < dictionary.reader.checkpoint().scn();
        List<List<String>> rows = new ArrayList<>();
        TableReader reader = scan.reader(source, batch -> add(batch, onlySettled, rows));
        BlockSource blocks = source.blocks();
        blocks.scanAll(scan.ranges(), reader);
        scan.conclude(List.of(reader.finish()));
        return rows;
    }

    private static void add(ColumnBatch batch, boolean onlySettled, List<List<String>> rows) {
        for (int row = 0; row < batch.rowCount(); row++) {
            List<String> values = new ArrayList<>();
            for (int i = 0; i < batch.columns().size() && !batch.vector(i).nulls()[row]; i++) {
                BytesVector vector = (BytesVector) batch.vector(i);
                values.add(
                        batch.columns().get(i).type() == Simple.STRING
                                ? vector.text(row)
                                : HexFormat.of()
                                        .formatHex(vector.data(), vector.offsets()[row], vector.offsets()[row + 1]));
            }
            if (values.size() == batch.columns().size() && !(onlySettled && batch.inDoubt()[row])) {
                rows.add(values);
            }
        }
    }

    private static long id(String hex) {
        return new BigInteger(hex, 16).longValue();
    }

    private static <T> T same(T one, T other) {
        if (!one.equals(other)) {
            throw Refusal.of(Reason.DAMAGED, "they give one id two meanings");
        }
        return one;
    }
}
