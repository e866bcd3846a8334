package io.github.unrman;

import static io.github.unrman.Reading.open;
import static io.github.unrman.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table of sixteen types that is large enough for several row groups. */
class ExportTest {
    private static final int ROWS = 50_000;

    @TempDir
    static Path folder;

    static Path source;
    static Path file;
    static WrittenDatabase written;
    static ExportResult result;

    @BeforeAll
    static void export() throws IOException {
        Database database = new Database("BENCH").dbid(1234);
        BenchmarkTable.addTo(database, ROWS);
        database.table("BENCH.EMPTY", "ID NUMBER(5), NOTE VARCHAR2(9)").deferred();
        written = database.write(folder.resolve("datafiles"));
        source = folder.resolve("pieces");
        Backup.of(Layout.uncompressed(5)).datafiles(written.paths()).writeTo(source);
        file = folder.resolve("events.parquet");
        try (OracleBackup backup = open(source, options().threads(1))) {
            result = backup.table(BenchmarkTable.NAME).scan().export(file);
        }
    }

    @Test
    void duckDbSeesTheMappedTypes() {
        assertThat(String.join(", ", DuckDb.schema(file)))
                .isEqualTo("ID BIGINT, ACCOUNT_ID BIGINT, AMOUNT DECIMAL(12,2), QUANTITY DECIMAL(38,0), RATE VARCHAR,"
                        + " DESCRIPTION VARCHAR, STATUS VARCHAR, CITY VARCHAR, CURRENCY VARCHAR, SCORE FLOAT,"
                        + " WEIGHT DOUBLE, BOOKED_ON TIMESTAMP, CREATED_AT TIMESTAMP, UPDATED_AT TIMESTAMP,"
                        + " TRACED_AT TIMESTAMP_NS, TOKEN BLOB");
    }

    @Test
    void duckDbSeesTheValuesThatOraclesDriverEncoded() {
        List<List<String>> read = DuckDb.query(
                "SELECT COLUMNS(*)::VARCHAR FROM (SELECT * REPLACE (lower(hex(TOKEN)) AS TOKEN) FROM read_parquet($file)"
                        + " WHERE ID <= 3000 ORDER BY ID)",
                file);
        List<List<String>> expected = Reading.expected(3000, index -> {
            Object[] row = BenchmarkTable.row(index);
            row[4] = row[4] instanceof BigDecimal rate ? rate.stripTrailingZeros() : null;
            row[6] = String.format("%-8s", row[6]);
            return row;
        });
        assertThat(read).isEqualTo(expected);
    }

    @Test
    void filtersThatSkipRowGroupsLoseNoRow() {
        assertThat(DuckDb.query("SELECT count(DISTINCT row_group_id) > 1 FROM parquet_metadata($file)", file))
                .containsExactly(List.of("true"));
        for (int first = 1; first <= ROWS; first += 10_000) {
            String count = "SELECT count(DISTINCT ID) FROM read_parquet($file) WHERE ID BETWEEN %d AND %d";
            assertThat(DuckDb.query(count.formatted(first, first + 9_999), file))
                    .containsExactly(List.of("10000"));
        }
    }

    @Test
    void theBytesDoNotDependOnThreads() {
        Path again = folder.resolve("again.parquet");
        try (OracleBackup backup = open(source, options().threads(3))) {
            backup.table(BenchmarkTable.NAME).scan().export(again);
        }
        assertThat(again).hasSameBinaryContentAs(file);
    }

    @Test
    void theFooterTellsTheOrigin() {
        assertThat(result.scan().rows()).isEqualTo(ROWS);
        assertThat(DuckDb.footer(file))
                .containsEntry("unrman.database", "BENCH")
                .containsEntry("unrman.dbid", "1234")
                .containsEntry("unrman.table", "BENCH.EVENTS")
                .containsEntry("unrman.columns", BenchmarkTable.COLUMNS)
                .containsEntry("unrman.scn", Long.toString(written.checkpoint().scn()))
                .containsEntry("unrman.rows", "exact")
                .containsEntry("unrman.partial", "false")
                .containsEntry("unrman.version", Version.NUMBER)
                .hasEntrySatisfying(
                        "unrman.time",
                        time -> assertThat(LocalDateTime.parse(time))
                                .isEqualTo(written.checkpoint().time()));
    }

    @Test
    void anEmptyTableGivesItsSchema() {
        Path empty = folder.resolve("empty.parquet");
        try (OracleBackup backup = open(source)) {
            backup.table("EMPTY").scan().export(empty);
        }
        assertThat(DuckDb.schema(empty)).containsExactly("ID BIGINT", "NOTE VARCHAR");
        assertThat(DuckDb.rows(empty)).isEmpty();
    }

    @Test
    void aLimitGivesThatManyRowsWithTheirNulls() {
        Path some = folder.resolve("some.parquet");
        try (OracleBackup backup = open(source)) {
            Scan scan = backup.table(BenchmarkTable.NAME).scan(new ScanOptions().limit(123));
            assertThat(scan.export(some).scan().rows()).isEqualTo(123);
        }
        assertThat(DuckDb.rows(some))
                .isEqualTo(DuckDb.query("SELECT COLUMNS(*)::VARCHAR FROM read_parquet($file) LIMIT 123", file));
    }

    @Test
    void aPlansSplitsAreReadElsewhereAndGiveEachRowOnce() throws Exception {
        ScanPlan plan;
        try (OracleBackup backup = open(source)) {
            plan = copy(backup.table(BenchmarkTable.NAME).plan(new ScanOptions().select(List.of("ID")), 1 << 20));
        }
        assertThat(plan.splitCount()).isGreaterThan(1);
        List<List<String>> rows = new ArrayList<>();
        long counted = 0;
        for (int split = plan.splitCount() - 1; split >= 0; split--) {
            try (OracleBackup elsewhere = open(source)) {
                counted += plan.read(elsewhere, split, Reading.into(rows)).rows();
            }
        }
        assertThat(counted).isEqualTo(ROWS);
        assertThat(Set.copyOf(rows)).hasSize(ROWS);
    }

    @SuppressWarnings("unchecked") // It reads what it has just written.
    private static <T extends Serializable> T copy(T value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
