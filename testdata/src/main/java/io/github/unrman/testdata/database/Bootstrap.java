package io.github.unrman.testdata.database;

import io.github.unrman.testdata.database.Column.Option;
import io.github.unrman.testdata.storage.RollbackSegment;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.storage.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The rows of bootstrap$: the DDL of the core of the dictionary. */
final class Bootstrap {
    private static final String LIMITS = "MINEXTENTS 1 MAXEXTENTS 2147483645 PCTINCREASE 0";
    private static final int ROLLBACK_BLOCK = 128;

    private final Dictionary dictionary;
    private final Map<Integer, String> statements = new TreeMap<>();

    Bootstrap(Dictionary dictionary) {
        this.dictionary = dictionary;
    }

    /** The index gets a statement only: nothing here reads a cluster through its index. */
    void cluster(Cluster cluster, Segment segment) {
        String name = cluster.name.name();
        int id = cluster.objectId;
        statements.put(
                id,
                "CREATE CLUSTER " + name + columns(cluster.keyColumns)
                        + " PCTFREE 5 PCTUSED 40 INITRANS 2 MAXTRANS 255 " + storage(id, segment, 0) + " SIZE 800");
        statements.put(
                id + 1,
                "CREATE INDEX I" + name.substring(1) + " ON CLUSTER " + name + " PCTFREE 10 INITRANS 2 MAXTRANS 255 "
                        + storage(id + 1, segment, 8));
    }

    void table(Table table, Segment segment) {
        String storage = table.cluster == null
                ? "PCTFREE 10 PCTUSED 40 INITRANS 1 MAXTRANS 255 " + storage(table.objectId, segment, 0)
                : "STORAGE (  OBJNO " + table.objectId + " TABNO " + table.tableNumber + ") CLUSTER "
                        + table.cluster.name.name() + "("
                        + String.join(",", table.keyColumns).toUpperCase(Locale.ROOT)
                        + ")";
        statements.put(table.objectId, "CREATE TABLE " + table.name.name() + columns(table.columns) + " " + storage);
    }

    void finish(Space system) {
        Segment rollback = RollbackSegment.write(system, ROLLBACK_BLOCK);
        int file = dictionary.fileNumber(rollback);
        dictionary
                .row("undo$")
                .set("us# name user# status$", 0, "SYSTEM", 0, 3)
                .at(dictionary.container.tablespace("SYSTEM"), rollback)
                .set("scnbas scnwrp xactsqn undosqn inst#", 0, 0, 0, 0, 0)
                .insert();
        statements.put(-1, "8.0.0.0.0");
        statements.put(
                0,
                "CREATE ROLLBACK SEGMENT SYSTEM STORAGE (  INITIAL 112K NEXT 56K MINEXTENTS 1 MAXEXTENTS 32765 OBJNO 0"
                        + " EXTENTS (FILE " + file + " BLOCK " + ROLLBACK_BLOCK + "))");
        List<Integer> order = new ArrayList<>(statements.keySet());
        Collections.shuffle(order, new Random(dictionary.container.database.seed));
        for (int id : order) {
            dictionary
                    .row("bootstrap$")
                    .set("line# obj# sql_text", id, id, statements.get(id))
                    .insert();
        }
    }

    private String storage(int id, Segment segment, int blocksAfter) {
        return "STORAGE (  INITIAL 64K NEXT 1024K " + LIMITS + " OBJNO " + id + " EXTENTS (FILE "
                + dictionary.fileNumber(segment) + " BLOCK " + (segment.header().number() + blocksAfter) + "))";
    }

    private static String columns(List<Column> columns) {
        return columns.stream()
                .map(column -> '"' + column.name() + "\" " + column.typeText()
                        + (column.expression() == null ? "" : " DEFAULT " + column.expression())
                        + (column.is(Option.NOT_NULL) ? " NOT NULL" : ""))
                .collect(Collectors.joining(",", "(", ")"));
    }
}
