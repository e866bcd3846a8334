package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** The clusters and tables of SYS: the core ones where a new database has them, the rest where the seed says. */
final class SystemSchema {
    /** Objects below this number are defined in bootstrap$. */
    static final int BOOTSTRAP_ID = 59;

    final List<Cluster> clusters = new ArrayList<>();
    /** By name in lower case, in the order that their segments are made. */
    final Map<String, Table> tables = new LinkedHashMap<>();

    private final Container container;
    private final Tablespace system;
    private final Space space;
    private final Map<String, List<Column>> layout;

    SystemSchema(Container container, Space space) {
        this.container = container;
        this.space = space;
        system = container.tablespace("SYSTEM");
        layout = DictionaryLayout.of(container.database.release);
        Cluster objects = cluster("C_OBJ#", "OBJ#", 2, 144);
        member("tab$", 4, objects, "obj#");
        member("clu$", 5, objects, "obj#");
        member("ind$", 19, objects, "bo#");
        member("icol$", 20, objects, "bo#");
        member("col$", 21, objects, "obj#");
        Cluster tablespaces = cluster("C_TS#", "TS#", 6, 176);
        member("fet$", 12, tablespaces, "ts#");
        member("ts$", 16, tablespaces, "ts#");
        Cluster segments = cluster("C_FILE#_BLOCK#", "TS#, SEGFILE#, SEGBLOCK#", 8, 192);
        member("uet$", 13, segments, "ts#", "segfile#", "segblock#");
        member("seg$", 14, segments, "ts#", "file#", "block#");
        Cluster users = cluster("C_USER#", "USER#", 10, container.upgraded ? 400 : 208);
        member("user$", 22, users, "user#");
        Cluster constraints = cluster("C_COBJ#", "OBJ#", 29, 296);
        member("cdef$", 31, constraints, "obj#");
        member("ccol$", 32, constraints, "obj#");
        heap("undo$", 15, 224);
        heap("file$", 17, 232);
        Table obj = heap("obj$", 18, container.upgraded ? 392 : 240);
        heap("bootstrap$", BOOTSTRAP_ID, Tablespace.ROOT_BLOCK);
        if (container.upgraded) {
            obj.dataObjectId(71_304);
            users.dataObjectId = 71_309;
        }
        addTheRest(objects, users);
        LivedIn.wear(container, this::named);
    }

    private void addTheRest(Cluster objects, Cluster users) {
        Random random = new Random(container.database.seed);
        List<String> names = new ArrayList<>(layout.keySet());
        names.removeAll(tables.keySet());
        names.remove("enc$");
        Collections.shuffle(names, random);
        int id = BOOTSTRAP_ID + 10;
        for (String name : names) {
            id += 1 + random.nextInt(60);
            table(name, id);
        }
        // Only where it has rows, so that the seeds of other databases keep their layouts.
        if (container.tables.stream().anyMatch(Table::hasEncryptedColumns)) {
            table("enc$", id + 1);
        }
        named("lob$").inCluster(objects, "obj#");
        named("coltype$").inCluster(objects, "obj#");
        named("ntab$").inCluster(objects, "obj#");
        objects.lastTableNumber = 10;
        named("opqtype$").inCluster(objects, "obj#");
        objects.lastTableNumber = 17;
        named("tsq$").inCluster(users, "user#");
        // A real database gives these segments at once, but most tests have no use for them.
        Stream.of(
                        ("external_tab$ con$ com$ seq$ idnseq$ view$ source$ trigger$ syn$ objauth$ dependency$ partobj$ partcol$"
                                        + " subpartcol$ defsubpart$")
                                .split(" ", -1))
                .forEach(name -> named(name).deferred());
        if (container.database.release == Release.V23AI) {
            named("lobcomppart$").deferred();
        }
    }

    private Table named(String name) {
        return Objects.requireNonNull(tables.get(name));
    }

    private Cluster cluster(String name, String keys, int id, int block) {
        Cluster cluster = new Cluster(new ObjectName("SYS", name), keys, id, system);
        clusters.add(cluster);
        space.pin(id, block);
        return cluster;
    }

    private void member(String name, int id, Cluster cluster, String... keys) {
        table(name, id).inCluster(cluster, keys);
    }

    private Table heap(String name, int id, int block) {
        space.pin(id, block);
        return table(name, id);
    }

    private Table table(String name, int id) {
        ObjectName qualified = new ObjectName("SYS", name.toUpperCase(Locale.ROOT));
        Table table = new Table(container, qualified, Objects.requireNonNull(layout.get(name)), id).in(system);
        if (container.database.release != Release.V11_2) {
            table.with(Trait.ORACLE_MAINTAINED);
        }
        tables.put(name, table);
        return table;
    }
}
