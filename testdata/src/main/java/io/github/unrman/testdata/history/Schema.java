package io.github.unrman.testdata.history;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.database.Cluster;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.value.Stored;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The application's tables, as they are before the history. */
final class Schema {
    static final String OWNER = "APP";

    static final String ORDERS =
            "ID NUMBER(10), QTY NUMBER(9), NOTE VARCHAR2(4000), DUE DATE, BODY VARCHAR2(4000), MEMO VARCHAR2(4000)";
    private static final String MEMBER = "GRP NUMBER(4), ID NUMBER(10), QTY NUMBER(9), NOTE VARCHAR2(4000)";
    private static final int PARENT = 90_001;
    private static final int STORAGE = 90_002;
    private static final int SPOTS = 90_003;
    private static final int WIDE_COLUMNS = 270;
    private static final int ENCRYPTED_COLUMN = 0x4000000;

    private record Declared(
            String name, Table table, List<TableModel.Column> columns, List<List<@Nullable Object>> rows, int number) {}

    private final Container container;
    private final Values values;
    private final boolean longRows;
    private final List<Declared> tables = new ArrayList<>();
    private final SpecialTables special;

    Schema(Scenario scenario, Container container, Values values, SplittableRandom random) {
        this.container = container;
        this.values = values;
        longRows = scenario.has(Activity.LONG_ROWS);
        Table orders = declare("ORDERS", ORDERS, 80, 0).litter(Scenario.pick(random, List.of(Litter.values())));
        if (scenario.has(Activity.DISABLED_KEY)) {
            orders.primaryKey("ORDERS_PK", "ID");
        }
        declare("STILL", ORDERS, 20, 0);
        Cluster cluster = container.cluster(OWNER + ".BY_GROUP", "GRP NUMBER(4)");
        declare("LINES", MEMBER + ", BODY VARCHAR2(4000)", 30, 1).inCluster(cluster, Values.CLUSTER_KEY);
        declare("NOTES", MEMBER, 10, 2).inCluster(cluster, Values.CLUSTER_KEY);
        if (longRows) {
            String numbers = IntStream.rangeClosed(3, WIDE_COLUMNS)
                    .mapToObj(i -> ", C" + i + " NUMBER(9)")
                    .collect(Collectors.joining());
            declare("WIDE", "ID NUMBER(10), QTY NUMBER(9)" + numbers, 6, 0);
        }
        if (scenario.objects) {
            declareObjects();
        }
        if (scenario.encryptedMemo) {
            container.amend("col$", Map.of("name", "MEMO"), Map.of("property", ENCRYPTED_COLUMN));
        }
        special = new SpecialTables(scenario, container, values);
    }

    /** ORDERS, STILL, then the others. */
    List<LiveTable> open(WrittenDatabase written, Tenant tenant, String prefix) {
        List<LiveTable> live = new ArrayList<>();
        for (Declared declared : tables) {
            WrittenSegment segment = written.segment(declared.table());
            String name = prefix + OWNER + "." + declared.name();
            TableModel model = new TableModel(name, segment.objectId(), segment.dataObjectId(), declared.columns());
            LiveTable table =
                    new LiveTable(model, tenant.heap(segment, declared.number(), declared.number() == 0 ? 0 : 1));
            for (int i = 0; i < declared.rows().size(); i++) {
                model.addFirstRow(segment.rowId(i), declared.rows().get(i));
                table.set(
                        RowAddress.of(segment.blockOf(i).address(), segment.slotOf(i)),
                        declared.rows().get(i));
            }
            live.add(table);
        }
        live.addAll(special.open(written, tenant, prefix));
        return live;
    }

    static List<TableModel.Column> columns(String text) {
        return Arrays.stream(text.split(", "))
                .map(column -> column.split(" ", 2))
                .map(words -> new TableModel.Column(words[0], words[1]))
                .toList();
    }

    /** The models are of the stored columns. The dictionary makes them VISITS(ID, PLACE(QTY, DUE), NOTES). */
    private void declareObjects() {
        declare(
                        "VISITS",
                        "ID NUMBER(10), PLACE VARCHAR2(1), QTY NUMBER(9), DUE DATE, NESTED_TABLE_ID VARCHAR2(16)",
                        12,
                        0)
                .objectId(PARENT);
        declare("VISITS_NT", "NESTED_TABLE_ID VARCHAR2(16), COLUMN_VALUE NUMBER(9), GONE NUMBER(9)", 30, 0)
                .with(Trait.NESTED_TABLE)
                .objectId(STORAGE);
        amend(PARENT, 2, Map.of("type#", 121));
        amend(PARENT, 3, Map.of("name", "SYS_NC00003$", "col#", 2, "property", 0x21));
        amend(PARENT, 4, Map.of("name", "SYS_NC00004$", "col#", 2, "property", 0x21));
        amend(PARENT, 5, Map.of("name", "SYS_NC0000600007$", "col#", 3, "intcol#", 7, "property", 0x420));
        amend(STORAGE, 1, Map.of("type#", 23, "col#", 0, "property", 0x30));
        amend(STORAGE, 3, Map.of("col#", 0, "property", 0x8020));
        container
                .amend("tab$", Map.of("obj#", PARENT), Map.of("intcols", 6))
                .dictionaryRow(
                        "col$",
                        Map.of(
                                "obj#",
                                PARENT,
                                "col#",
                                3,
                                "segcol#",
                                0,
                                "intcol#",
                                6,
                                "name",
                                "NOTES",
                                "type#",
                                122,
                                "length",
                                16,
                                "null$",
                                0,
                                "property",
                                0x0C))
                .dictionaryRow("coltype$", Map.of("obj#", PARENT, "intcol#", 2, "toid", new byte[16], "flags", 0x02))
                .dictionaryRow("coltype$", Map.of("obj#", PARENT, "intcol#", 6, "toid", new byte[16], "flags", 0x04))
                .dictionaryRow("ntab$", Map.of("obj#", PARENT, "intcol#", 6, "ntab#", STORAGE));
        Table paths = container
                .table("SYS.ATTRCOL$", "OBJ#, INTCOL#, NAME VARCHAR2(4000)")
                .in(container.tablespace("SYSTEM"))
                .row(PARENT, 3, "\"PLACE\".\"QTY\"")
                .row(PARENT, 4, "\"PLACE\".\"DUE\"");
        declareGeometry(paths);
    }

    /** The dictionary makes it SPOTS(ID, PLACE SDO_GEOMETRY). Its kinds and SRIDs are any numbers. */
    private void declareGeometry(Table paths) {
        declare(
                        "SPOTS",
                        "ID NUMBER(10), PLACE VARCHAR2(1), SDO_GTYPE NUMBER(9), SDO_SRID NUMBER(9), X NUMBER(9), Y NUMBER(9),"
                                + " Z NUMBER(9), SDO_ELEM_INFO VARCHAR2(1), SDO_ORDINATES VARCHAR2(1)",
                        12,
                        0)
                .objectId(SPOTS);
        int column = 2;
        for (String path :
                "SDO_GTYPE SDO_SRID SDO_POINT.X SDO_POINT.Y SDO_POINT.Z SDO_ELEM_INFO SDO_ORDINATES".split(" ", -1)) {
            amend(SPOTS, ++column, Map.of("name", "SYS_NC0000" + column + "$", "col#", 2, "property", 0x21));
            amend(SPOTS, column, Map.of("precision#", Stored.hex(""), "scale", Stored.hex("")));
            paths.row(SPOTS, column, "\"PLACE\".\"" + path.replace(".", "\".\"") + "\"");
        }
        declareSpatial(2, "FE", 121, 0x02);
        declareSpatial(8, "FD", 123, 0x08);
        declareSpatial(9, "FC", 123, 0x08);
    }

    private void declareSpatial(int column, String idByte, int type, int flags) {
        byte[] id = HexFormat.of().parseHex("3796C48378" + idByte + "407AE03400400B407D5F");
        amend(SPOTS, column, Map.of("type#", type));
        container.dictionaryRow("coltype$", Map.of("obj#", SPOTS, "intcol#", column, "toid", id, "flags", flags));
    }

    private void amend(int table, int column, Map<String, ?> values) {
        container.amend("col$", Map.of("obj#", table, "intcol#", column), values);
    }

    private Table declare(String name, String text, int rowCount, int numberInCluster) {
        List<TableModel.Column> columns = columns(text);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Table table = container.table(OWNER + "." + name, text);
        while (rows.size() < rowCount) {
            List<@Nullable Object> row = values.row(columns, longRows && rows.size() % 4 == 3);
            rows.add(row);
            table.row(row.toArray());
        }
        if (longRows) {
            table.migrated(row -> row % 17 == 5).chained(row -> row % 13 == 5);
        }
        tables.add(new Declared(name, table, columns, rows, numberInCluster));
        return table;
    }
}
