package io.github.unrman.testdata.history;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.TablePart;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.history.heap.BasicFiles;
import io.github.unrman.testdata.history.heap.CompressedRows;
import io.github.unrman.testdata.history.heap.Heap;
import io.github.unrman.testdata.history.heap.KeyedRows;
import io.github.unrman.testdata.history.heap.LobRows;
import io.github.unrman.testdata.history.heap.Partitions;
import io.github.unrman.testdata.history.heap.RowStore;
import io.github.unrman.testdata.history.heap.SecureFiles;
import io.github.unrman.testdata.history.heap.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that are no plain heaps, where a scenario asks for them. */
final class SpecialTables {
    private static final String DOCS = "ID NUMBER(10), QTY NUMBER(9), BODY CLOB BASICFILE, SAFE CLOB SECUREFILE,"
            + " SCAN CLOB BASICFILE DISABLE STORAGE IN ROW";
    private static final String KEYED = "CODE NUMBER(4), ID NUMBER(10), QTY NUMBER(9), NOTE VARCHAR2(40), DUE DATE";

    /** Rows that went to one segment. */
    private record Part(TablePart<?> stored, List<List<@Nullable Object>> rows) {}

    private record Declared(
            String name, String columns, List<Part> parts, BiFunction<Tenant, List<WrittenSegment>, RowStore> store) {}

    private final Values values;
    private final List<Declared> tables = new ArrayList<>();

    SpecialTables(Scenario scenario, Container container, Values values) {
        this.values = values;
        if (scenario.has(Activity.PARTITIONS)) {
            Table table = container.table(Schema.OWNER + ".PARTS", Schema.ORDERS);
            List<Part> parts = IntStream.range(0, 3)
                    .mapToObj(i -> fill(table.partition("P" + i), rows(Schema.ORDERS, 15 * i)))
                    .toList();
            tables.add(new Declared(
                    "PARTS",
                    Schema.ORDERS,
                    parts,
                    (tenant, segments) -> new Partitions(segments.stream()
                            .map(segment -> tenant.heap(segment, 0, 0))
                            .toList())));
        }
        if (scenario.has(Activity.LOBS)) {
            Table table = container.table(Schema.OWNER + ".DOCS", DOCS);
            double unlogged = scenario.has(Activity.NOLOGGING_LOBS) ? 0.06 : 0;
            tables.add(new Declared(
                    "DOCS",
                    DOCS,
                    List.of(fill(table, rows(DOCS, 16))),
                    (tenant, segments) -> new LobRows(
                            tenant.heap(segments.get(0), 0, 0),
                            new TreeMap<>(Map.of(
                                    2,
                                    lobs(tenant, segments.get(0), "BODY", unlogged),
                                    3,
                                    new SecureFiles(
                                            tenant.heap(segments.get(0).lob("SAFE"), 0, 0)
                                                    .space(),
                                            scenario.has(Activity.CACHED_LOBS),
                                            scenario.seed % 2 == 0),
                                    4,
                                    lobs(tenant, segments.get(0), "SCAN", unlogged))))));
        }
        if (scenario.has(Activity.COMPRESSED_ROWS)) {
            declarePacked(scenario, container);
        }
        if (scenario.has(Activity.INDEX_ORGANIZED)) {
            declareKeyed(scenario, container);
        }
    }

    List<LiveTable> open(WrittenDatabase written, Tenant tenant, String prefix) {
        List<LiveTable> live = new ArrayList<>();
        for (Declared declared : tables) {
            List<WrittenSegment> segments = declared.parts().stream()
                    .map(part -> written.segment(part.stored()))
                    .toList();
            TableModel model = new TableModel(
                    prefix + Schema.OWNER + "." + declared.name(),
                    segments.get(0).objectId(),
                    segments.get(0).dataObjectId(),
                    Schema.columns(declared.columns()));
            LiveTable table = new LiveTable(model, declared.store().apply(tenant, segments));
            for (int part = 0; part < segments.size(); part++) {
                List<List<@Nullable Object>> rows = declared.parts().get(part).rows();
                for (int i = 0; i < rows.size(); i++) {
                    long row = table.store instanceof KeyedRows keyed
                            ? keyed.rowOf(Cells.row(rows.get(i)))
                            : RowAddress.of(
                                    segments.get(part).blockOf(i).address(),
                                    segments.get(part).slotOf(i));
                    model.addFirstRow(table.store.rowId(row), rows.get(i));
                    table.set(row, rows.get(i));
                }
            }
            live.add(table);
        }
        return live;
    }

    private void declarePacked(Scenario scenario, Container container) {
        Table table = container
                .table(Schema.OWNER + ".PACKED", Schema.ORDERS)
                .with(scenario.seed % 2 == 0 ? Trait.OLTP_COMPRESSION : Trait.BASIC_COMPRESSION);
        if (scenario.seed % 3 != 2) {
            table.with(Trait.PERMUTED_COLUMNS);
        }
        List<List<@Nullable Object>> rows = rows(Schema.ORDERS, 160);
        for (int i = 0; i < rows.size(); i++) {
            // Values that repeat become symbols.
            for (int column = 1; column < rows.get(i).size() - i % 3; column++) {
                rows.get(i).set(column, rows.get(i % 5).get(column));
            }
        }
        tables.add(new Declared(
                "PACKED",
                Schema.ORDERS,
                List.of(fill(table, rows)),
                (tenant, segments) -> new CompressedRows(tenant.heap(segments.get(0), 0, 0))));
    }

    private void declareKeyed(Scenario scenario, Container container) {
        String columns = scenario.prefixedKeys ? Values.CLUSTER_KEY + " NUMBER(2), " + KEYED : KEYED;
        String[] key = scenario.prefixedKeys
                ? new String[] {Values.CLUSTER_KEY, Values.PRIMARY_KEY}
                : new String[] {Values.PRIMARY_KEY};
        Table table = container.table(Schema.OWNER + ".KEYED", columns).indexOrganized(key);
        boolean overflows = scenario.seed % 3 == 0;
        if (overflows) {
            table.overflowAfter(
                    Schema.columns(columns).get(KeyedRows.INDEX_COLUMNS - 1).name());
        }
        List<List<@Nullable Object>> rows = rows(columns, scenario.seed % 2 == 0 ? 20 : 200);
        for (int i = 0; i < rows.size(); i++) {
            rows.get(i).set(0, 10L * i / rows.size());
            rows.get(i).set(key.length - 1, 1 + (long) i * (Values.PRIMARY_KEYS / rows.size()));
        }
        tables.add(new Declared("KEYED", columns, List.of(fill(table, rows)), (tenant, segments) -> {
            Heap index = tenant.heap(segments.get(0), 0, 0);
            return new KeyedRows(
                    index.dialect(),
                    new Tree(index.space(), index.objectId(), scenario.has(Activity.EMPTIED_LEAVES)),
                    key.length,
                    overflows ? tenant.heap(segments.get(0).overflow(), 0, 0) : null);
        }));
    }

    private static BasicFiles lobs(Tenant tenant, WrittenSegment table, String column, double unlogged) {
        Heap index = tenant.heap(table.lobIndex(column), 0, 0);
        return new BasicFiles(
                tenant.heap(table.lob(column), 0, 0).space(),
                new Tree(index.space(), index.objectId(), false),
                column.equals("BODY"),
                unlogged);
    }

    private List<List<@Nullable Object>> rows(String columns, int count) {
        return Stream.generate(() -> values.row(Schema.columns(columns), false))
                .limit(count)
                .toList();
    }

    private static Part fill(TablePart<?> stored, List<List<@Nullable Object>> rows) {
        rows.forEach(row -> stored.row(row.toArray()));
        return new Part(stored, rows);
    }
}
