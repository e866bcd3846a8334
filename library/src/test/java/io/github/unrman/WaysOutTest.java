package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Copier;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.Tenancy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same busy histories through every way out. */
class WaysOutTest {
    /** What one way gave: the rows go by their ROWIDs and the count of their values that are not null. */
    private record Rows(long scn, List<String> columns, List<String> rows) {}

    private static final String AT_UNDO = "undo's checkpoint";
    private static final ScanOptions OPTIONS = new ScanOptions().rowId(true);

    @TempDir
    Path folder;

    @Test
    void allGiveTheSameRowsColumnsAndScn() throws IOException {
        Set<String> outcomes = new TreeSet<>();
        for (long seed : Reading.seeds(2).toArray()) {
            assertThatCode(() -> outcomes.addAll(compareWays(seed)))
                    .as("seed %d", seed)
                    .doesNotThrowAnyException();
        }
        // Few histories are settled at the checkpoint of their undo, so it takes more until one is.
        for (long seed = 2; seed < 40 && !outcomes.contains(AT_UNDO); seed += 2) {
            outcomes.addAll(compareWays(seed));
        }
        assertThat(outcomes).contains("own checkpoint", AT_UNDO, "redo");
    }

    /** The backup catches another table's row of obj$ on the move. */
    @Test
    void aBatchOfNamedTablesNeedsNoOtherName() throws IOException {
        assertThat(compareWays(106)).isNotEqualTo(Set.of("refused"));
    }

    @Test
    void aPatternLeavesOutAColumnThatOnlyRedoShows() {
        int recovered = 0;
        for (long seed = 0; seed < 20 && recovered == 0; seed++) {
            Path home = folder.resolve("seed" + seed);
            History history = new Scenario(seed).steps(150).run(home);
            TableModel orders = history.orders();
            List<TableModel.Column> last = orders.columnsAt(history.scnAt(0.9));
            if (last.size() == orders.columnsAt(history.scnAt(0.1)).size()) {
                continue;
            }
            String added = last.get(last.size() - 1).name();
            Copier copier = history.busyCopy(history.scnAt(0.1), history.scnAt(0.9));
            try (OracleBackup backup =
                    Reading.open(Busy.of(history, copier, home).sources(), Reading.options())) {
                Table table = backup.table(orders.name());
                ExportResult file = table.scan(new ScanOptions().exclude(List.of(added + "*")))
                        .export(home.resolve("rows.parquet"));
                assertThat(names(file.columns())).doesNotContain(added);
                recovered += orders.columnsAt(file.scan().scn()).size()
                                > table.columns().size()
                        ? 1
                        : 0;
            }
        }
        assertThat(recovered).isPositive();
    }

    /** Statistics have changed the block with its columns, no undo takes that back, and some shares have no row. */
    @Test
    void aRowOfAnyShareConfirmsTheColumns() {
        History history = new Scenario(1)
                .steps(150)
                .tenancy(Tenancy.NON_CDB)
                .blockSizes(2048, 8192)
                .only(Activity.STATISTICS)
                .run(folder.resolve("history"));
        TableModel model = history.table("LINES");
        int compared = 0;
        for (int copy = 0; copy < 8; copy++) {
            Copier copier = history.busyCopy(history.scnAt(0.1 * copy), history.scnAt(0.1 * copy + 0.2));
            List<Path> files = copier.oneCheckpoint().writeTo(folder.resolve("copy" + copy)).paths().stream()
                    .filter(file -> !file.getFileName().toString().contains("undo"))
                    .toList();
            try (OracleBackup backup = Reading.open(files, Reading.options())) {
                Table table = backup.table(model.name());
                Rows whole;
                try {
                    whole = collect(table.scan(OPTIONS), Scan::forEach);
                } catch (Refusal refusal) {
                    assertThatThrownBy(() -> shared(table.plan(OPTIONS, 1), backup))
                            .isInstanceOf(Refusal.class);
                    continue;
                }
                assertThat(whole.rows()).hasSameSizeAs(model.rowsAt(whole.scn()));
                assertThat(shared(table.plan(OPTIONS, 1), backup)).isEqualTo(whole);
                compared++;
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(4);
    }

    private Set<String> compareWays(long seed) throws IOException {
        Set<String> outcomes = new TreeSet<>();
        Path home = folder.resolve("seed" + seed);
        History history = (seed % 2 == 0 ? new Scenario(seed) : new Scenario(seed).with(Activity.TRUNCATE)).run(home);
        Copier copier = seed % 2 == 0
                ? history.busyCopy(history.scnAt(0.5), history.scnAt(0.6)).undoFirst()
                : history.busyCopy(history.scnAt(0.3), history.scnAt(0.7)).oneCheckpoint();
        Busy busy = Busy.of(history, copier, home);
        for (List<Path> sources : List.of(busy.copy().paths(), busy.sources())) {
            for (TableModel table : history.tables()) {
                String outcome = compareWays(sources, table);
                assertThat(outcome.equals("refused") && sources.equals(busy.sources()))
                        .as("refused with all logs")
                        .isFalse();
                outcomes.add(outcome);
            }
        }
        Reading.empty(home);
        return outcomes;
    }

    private String compareWays(List<Path> sources, TableModel model) {
        try (OracleBackup backup = Reading.open(sources, Reading.options());
                OracleBackup executor = Reading.open(sources, Reading.options())) {
            Supplier<Table> table = () -> backup.table(model.name());
            Map<String, Supplier<Rows>> ways = new LinkedHashMap<>();
            ways.put("split files", () -> splitFiles(table.get().scan(OPTIONS)));
            ways.put("stream", () -> stream(table.get().scan(OPTIONS)));
            ways.put("forEach", () -> collect(table.get().scan(OPTIONS), Scan::forEach));
            ways.put("reader", () -> collect(table.get().scan(OPTIONS), (scan, rows) -> drain(scan.reader(), rows)));
            ways.put("shared plan", () -> shared(table.get().plan(OPTIONS, 16 << 10), executor));
            ways.put("batch", () -> batch(backup, model));
            ExportResult file;
            try {
                file = table.get().scan(OPTIONS).export(folder.resolve("rows.parquet"));
            } catch (Refusal refusal) {
                assertThat(refusal.kind()).as(refusal.getMessage()).isIn(Refusal.Kind.UNSETTLED, Refusal.Kind.INPUT);
                ways.forEach((way, rows) ->
                        assertThatThrownBy(rows::get, "%s of %s", way, model).isInstanceOf(Refusal.class));
                return "refused";
            }
            Rows expected = read(List.of(file.file()));
            assertThat(expected.rows())
                    .containsExactlyInAnyOrderElementsOf(model.rowsAt(expected.scn()).stream()
                            .map(row -> row.rowId() + " "
                                    + row.values().stream()
                                            .filter(Objects::nonNull)
                                            .count())
                            .toList());
            ways.forEach((way, rows) ->
                    assertThat(rows.get()).as("%s of %s", way, model).isEqualTo(expected));
            long own = backup.contents().databases().get(0).backups().stream()
                    .flatMap(each -> each.datafiles().stream())
                    .filter(each -> !each.tablespace().startsWith("UNDO"))
                    .mapToLong(Contents.Datafile::scn)
                    .min()
                    .orElseThrow();
            return file.scan().notes().toString().contains("redo was applied")
                    ? "redo"
                    : expected.scn() < own ? AT_UNDO : "own checkpoint";
        }
    }

    private Rows splitFiles(Scan scan) {
        return read(scan.export(folder.resolve("part.parquet"), Format.PARQUET, 1).stream()
                .map(ExportResult::file)
                .toList());
    }

    private Rows stream(Scan scan) {
        Path file = folder.resolve("streamed.parquet");
        try (OutputStream out = Files.newOutputStream(file)) {
            scan.export(out, Format.PARQUET);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return read(List.of(file));
    }

    private Rows batch(OracleBackup backup, TableModel table) {
        BatchResult result = backup.export(
                folder.resolve("batch"),
                new BatchOptions().tables(List.of(table.name())).scan(OPTIONS).hashSources(false));
        if (result.partial()) {
            throw result.refused().get(0).refusal();
        }
        return read(result.exported().get(0).files());
    }

    /** As Spark does: the plan goes to another process, which pulls each split. */
    private static Rows shared(ScanPlan made, OracleBackup executor) {
        ScanPlan plan = copy(made);
        List<String> rows = new ArrayList<>();
        long[] scns = IntStream.range(0, plan.splitCount())
                .mapToLong(
                        split -> drain(plan.reader(executor, split), into(rows)).scn())
                .distinct()
                .toArray();
        assertThat(scns).hasSize(1);
        return new Rows(scns[0], names(plan.columns()), rows.stream().sorted().toList());
    }

    private static Rows collect(Scan scan, BiFunction<Scan, Consumer<ColumnBatch>, ScanResult> way) {
        List<String> rows = new ArrayList<>();
        long scn = way.apply(scan, into(rows)).scn();
        return new Rows(scn, names(scan.columns()), rows.stream().sorted().toList());
    }

    static ScanResult drain(BatchReader reader, Consumer<ColumnBatch> rows) {
        try (reader) {
            for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
                rows.accept(batch);
            }
            return reader.result();
        }
    }

    private static Consumer<ColumnBatch> into(List<String> rows) {
        return batch -> IntStream.range(0, batch.rowCount())
                .forEach(row ->
                        rows.add(summary(IntStream.range(0, batch.columns().size())
                                .mapToObj(column -> Values.text(batch, column, row))
                                .toList())));
    }

    private static Rows read(List<Path> files) {
        return new Rows(
                Long.parseLong(DuckDb.footer(files.get(0)).get("unrman.scn")),
                DuckDb.schema(files.get(0)).stream()
                        .map(column -> column.split(" ", 2)[0])
                        .toList(),
                files.stream()
                        .flatMap(file -> DuckDb.rows(file).stream())
                        .map(WaysOutTest::summary)
                        .sorted()
                        .toList());
    }

    private static String summary(List<String> row) {
        return row.get(row.size() - 1) + " "
                + (row.stream().filter(Objects::nonNull).count() - 1);
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }

    private static ScanPlan copy(ScanPlan plan) {
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new ObjectOutputStream(bytes).writeObject(plan);
            return (ScanPlan) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
