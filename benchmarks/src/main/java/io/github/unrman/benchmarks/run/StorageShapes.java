package io.github.unrman.benchmarks.run;

import static io.github.unrman.benchmarks.run.Shape.stored;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.nio.ByteOrder;
import java.util.List;

/** The main table's rows, stored in other ways. */
final class StorageShapes {
    private static final int PARTITIONS = 10_000;
    /** Even a partition of few rows takes a whole extent, so small runs have fewer partitions. */
    private static final int ROWS_PER_PARTITION = 60;

    static final List<Shape> ALL = List.of(
            stored("big-endian", (database, table) -> database.byteOrder(ByteOrder.BIG_ENDIAN)),
            stored(
                    "2K blocks",
                    (database, table) -> database.tablespace(Recipe.TABLESPACE).blockSize(2048)),
            stored(
                    "32K blocks",
                    (database, table) -> database.tablespace(Recipe.TABLESPACE).blockSize(32768)),
            stored(
                    "freelists",
                    (database, table) -> database.tablespace(Recipe.TABLESPACE).freelists()),
            stored("chained rows", (database, table) -> table.chained(row -> true)),
            stored("migrated rows, 1 in 5", (database, table) -> table.migrated(row -> row % 5 == 0)),
            stored("ROWDEPENDENCIES", (database, table) -> table.with(Trait.ROW_DEPENDENCIES)),
            stored("basic compression", (database, table) -> table.with(Trait.BASIC_COMPRESSION)),
            stored("OLTP compression", (database, table) -> table.with(Trait.OLTP_COMPRESSION)),
            stored("materialized view", (database, table) -> table.with(Trait.MATERIALIZED_VIEW)),
            stored("index-organized", (database, table) -> table.indexOrganized("ID")),
            stored(
                    "index-organized, overflow",
                    (database, table) -> table.indexOrganized("ID").overflowAfter("RATE")),
            stored(
                    "index-organized, prefix",
                    (database, table) -> table.indexOrganized("ID", "BOOKED_ON").with(Trait.PREFIX_COMPRESSED)),
            stored("cluster", StorageShapes::cluster),
            Shape.of(Recipe.of("added column", StorageShapes::withAddedColumn), Shape.MAIN_ROW_BYTES, false),
            Shape.of(Recipe.of("10,000 partitions", StorageShapes::partitioned), Shape.MAIN_ROW_BYTES, true));

    private StorageShapes() {}

    private static void cluster(Database database, Table table) {
        table.inCluster(
                database.cluster("BENCH.DAYS", "BOOKED_ON DATE").in(database.tablespace(Recipe.TABLESPACE)),
                "BOOKED_ON");
    }

    private static Table withAddedColumn(Database database, long rows) {
        return BenchmarkTable.addTo(database, rows).addColumn("REGION VARCHAR2(10) NOT NULL", "EMEA");
    }

    private static Table partitioned(Database database, long rows) {
        Table table = database.table(BenchmarkTable.NAME, BenchmarkTable.COLUMNS)
                .in(database.tablespace(Recipe.TABLESPACE).uniformExtents(8));
        long partitions = Math.min(PARTITIONS, rows / ROWS_PER_PARTITION);
        for (long partition = 0; partition < partitions; partition++) {
            long first = rows * partition / partitions;
            long end = rows * (partition + 1) / partitions;
            table.partition("P" + partition).rows(end - first, index -> BenchmarkTable.row(first + index));
        }
        return table;
    }
}
