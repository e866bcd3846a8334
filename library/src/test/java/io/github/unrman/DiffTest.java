package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The net difference of two snapshots. */
class DiffTest {
    private static final String COLUMNS = "ID NUMBER(10), NAME VARCHAR2(80)";
    private static final PointInTime BETWEEN_NIGHTS = PointInTime.of(LocalDateTime.of(2026, 3, 2, 0, 0));

    @TempDir
    Path folder;

    @Test
    void seededHistoriesDifferAsTheirModelsDo() {
        int compared = 0;
        int refused = 0;
        for (long seed : Reading.seeds(3).toArray()) {
            Reading.empty(folder);
            Path home = folder.resolve("seed" + seed);
            SplittableRandom random = new SplittableRandom(seed);
            Scenario scenario = new Scenario(seed).with(Activity.INDEX_ORGANIZED, Activity.LOBS);
            History history = (seed % 3 == 1 ? scenario.with(Activity.TRUNCATE) : scenario).run(home);
            long first = history.scnAt(random.nextDouble(0.5));
            long second = history.scnAt(random.nextDouble(0.5, 0.9));
            List<Path> sources = new ArrayList<>(
                    history.quietCopy(first).writeTo(home.resolve("first")).paths());
            sources.addAll(history.busyCopy(second, second + 40)
                    .undoLast()
                    .writeTo(home.resolve("second"))
                    .paths());
            try (OracleBackup backup = Reading.open(sources, Reading.options())) {
                for (TableModel table : history.tables()) {
                    try {
                        requireModel(backup, table, new DiffOptions().from(PointInTime.of(first)));
                        compared++;
                    } catch (Refusal e) {
                        assertThat(e.kind()).as(e.getMessage()).isNotEqualTo(Refusal.Kind.USAGE);
                        refused++;
                    }
                }
            }
            history.writeLogs(home.resolve("logs")).forEach(log -> sources.add(log.path()));
            try (OracleBackup backup = Reading.open(sources, Reading.options())) {
                for (TableModel table : history.tables()) {
                    long from = random.nextLong(first, second);
                    requireModel(backup, table, between(from, random.nextLong(from, history.lastScn())));
                    // Such a commit changes rows in blocks that it need not touch.
                    table.changes().stream()
                            .filter(change -> change.scn() < change.commitScn() && change.commitScn() > first)
                            .map(Change::commitScn)
                            .distinct()
                            .limit(3)
                            .forEach(commit -> requireModel(
                                    backup, table, between(commit - 1, Math.min(commit + 9, history.lastScn()))));
                }
            }
        }
        assertThat(refused).as("refused without logs").isLessThan(compared);
    }

    @Test
    void aScriptTakesTheLaterRowsBackToTheEarlier() throws Exception {
        Set<String> statements = new HashSet<>();
        for (long seed : Reading.seeds(2).toArray()) {
            Reading.empty(folder);
            Path home = folder.resolve("seed" + seed);
            History history = new Scenario(seed)
                    .with(Activity.INDEX_ORGANIZED, Activity.LOBS)
                    .run(home);
            long from = history.scnAt(0.3);
            long to = history.scnAt(0.9);
            List<Path> sources = new ArrayList<>(
                    history.quietCopy(from).writeTo(home.resolve("first")).paths());
            history.writeLogs(home.resolve("logs")).forEach(log -> sources.add(log.path()));
            try (OracleBackup backup = Reading.open(sources, Reading.options())) {
                for (TableModel table : history.tables()) {
                    Path script = home.resolve(table.name() + ".sql");
                    backup.diff(table.name(), between(from, to), new ScanOptions())
                            .export(script, Format.SQL);
                    List<String> verbs = Files.readAllLines(script).stream()
                            .filter(line -> line.matches("(DELETE FROM|UPDATE|INSERT INTO) \".*"))
                            .map(line -> line.substring(0, 6))
                            .toList();
                    assertThat(verbs)
                            .isSortedAccordingTo(Comparator.comparing(List.of("DELETE", "UPDATE", "INSERT")::indexOf));
                    statements.addAll(verbs);
                    assertThat(rowsInH2(table, to, to, script))
                            .as("%s of seed %d", table, seed)
                            .isEqualTo(rowsInH2(table, from, to, null));
                }
            }
        }
        assertThat(statements).hasSize(3);
    }

    /** The model's rows at one SCN, with its columns at another, after any script has run on them. */
    private static List<String> rowsInH2(TableModel table, long scn, long columnsScn, Path script) throws Exception {
        String name = table.name().substring(table.name().indexOf("APP."));
        List<TableModel.Column> columns = table.columnsAt(columnsScn);
        String declared = columns.stream()
                .map(column -> column.name() + " "
                        + column.type().replaceFirst("N?CLOB.*", "VARCHAR").replaceFirst("BLOB.*", "VARBINARY"))
                .collect(Collectors.joining(", "));
        try (SqlPlus h2 = new SqlPlus("CREATE TABLE " + name + " (" + declared + ", ROWID VARCHAR)")) {
            for (TableModel.Row row : table.rowsAt(scn)) {
                Object[] values = Arrays.copyOf(row.values().toArray(), columns.size() + 1);
                values[columns.size()] = row.rowId();
                h2.insert(name, values);
            }
            if (script != null) {
                h2.run(script);
            }
            return h2.query("SELECT * EXCEPT (ROWID) FROM " + name).stream()
                    .map(String::valueOf)
                    .sorted()
                    .toList();
        }
    }

    private static DiffOptions between(long from, long to) {
        return new DiffOptions().from(PointInTime.of(from)).to(PointInTime.of(to));
    }

    private static void requireModel(OracleBackup backup, TableModel table, DiffOptions moments) {
        boolean hasRowIds = !table.name().endsWith(".KEYED");
        List<List<String>> rows = new ArrayList<>();
        ScanResult result = backup.diff(table.name(), moments.before(true), new ScanOptions().rowId(hasRowIds))
                .forEach(Reading.into(rows));
        int width = table.columnsAt(result.scn()).size();
        Map<String, List<String>> before = model(table, result.fromScn() - 1, width);
        Map<String, List<String>> after = model(table, result.scn(), width);

        // Applied to the earlier rows, it gives the later ones.
        List<List<String>> applied = new ArrayList<>(before.values());
        for (List<String> row : rows) {
            String operation = row.get(0);
            if (!operation.equals("INSERT")) {
                assertThat(applied.remove(
                                operation.equals("DELETE")
                                        ? row.subList(1, 1 + width)
                                        : row.subList(1 + width, 1 + 2 * width)))
                        .as("%s of %s", row, table)
                        .isTrue();
            }
            if (!operation.equals("DELETE")) {
                applied.add(row.subList(1, 1 + width));
            }
        }
        assertThat(Reading.sorted(applied))
                .as("%s, %s", table, result)
                .isEqualTo(Reading.sorted(List.copyOf(after.values())));

        if (result.notes().contains("Rows are paired by ROWID.")) {
            assertThat(rows.stream().map(row -> row.get(row.size() - 1)))
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(before.keySet().stream(), after.keySet().stream())
                                    .distinct()
                                    .filter(rowId -> !Objects.equals(before.get(rowId), after.get(rowId)))
                                    .toList());
        }
    }

    private static Map<String, List<String>> model(TableModel table, long scn, int width) {
        List<TableModel.Row> rows = table.rowsAt(scn);
        List<List<String>> text = Reading.expected(
                rows.size(), i -> Arrays.copyOf(rows.get((int) i).values().toArray(), width));
        return IntStream.range(0, rows.size())
                .boxed()
                .collect(Collectors.toMap(
                        i -> table.name().endsWith(".KEYED")
                                ? "" + i
                                : rows.get(i).rowId(),
                        text::get));
    }

    @Test
    void onlyRowsThatMayHaveChangedAreDecoded() throws IOException {
        Database database = database(1);
        var table = database.table("APP.T", "ID NUMBER(10), AT DATE, NAME VARCHAR2(80)")
                .rows(3000, i -> new Object[] {i, i == 8 || i == 1500 ? "1500-01-01T00:00:00" : null, "name " + i})
                .migrated(i -> i == 2900)
                .primaryKey("T_PK", "ID");
        WrittenDatabase first = database.write(folder.resolve("night1"));
        table.update(7, -7, null, "name 7");
        WrittenDatabase second = database.checkpoint(10_000_000, LocalDateTime.of(2026, 3, 2, 23, 0))
                .writeAfter(first, folder.resolve("night2"));
        rename(second.paths(), "name 2900", "name 29!!");

        // Nanoseconds cannot hold rows 8 and 1500, the first of them in a block that has changed. The head of row 2900
        // has not.
        ScanOptions nanos = new ScanOptions().timestampUnit(TimestampUnit.NANOS);
        assertThat(diff(new DiffOptions(), nanos))
                .containsExactly(
                        "[DELETE, 7, null, name 7]", "[INSERT, -7, null, name 7]", "[UPDATE, 2900, null, name 29!!]");
        assertThat(diff(
                        new DiffOptions(),
                        new ScanOptions().exclude(List.of("app.*.A?")).columnTypes(List.of("I*=double"))))
                .containsExactly("[DELETE, 7.0, name 7]", "[INSERT, -7.0, name 7]", "[UPDATE, 2900.0, name 29!!]");
        assertRefused(Refusal.Kind.USAGE, () -> diff(new DiffOptions(), new ScanOptions().exclude(List.of("HR.*.AT"))))
                .contains("no column fits");
        try (OracleBackup backup = Reading.open(folder)) {
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> Reading.rows(backup.table("APP.T").scan(nanos)))
                    .contains("column AT");
        }
    }

    /** Changes a value in the block that holds it, and gives the block its checksum again. */
    private static void rename(List<Path> datafiles, String from, String to) throws IOException {
        for (Path file : datafiles) {
            byte[] bytes = Files.readAllBytes(file);
            int at = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(from);
            for (int i = 0; at >= 0 && i < to.length(); i++) {
                bytes[at / 8192 * 8192 + 16 + (at + i) % 2] ^= (byte) (from.charAt(i) ^ to.charAt(i));
                bytes[at + i] = (byte) to.charAt(i);
            }
            Files.write(file, bytes);
        }
    }

    @Test
    void aDefaultThatWasAddedChangesRowsInUnchangedBlocks() {
        Database database = database(1);
        var table = database.table("APP.T", COLUMNS).row(1, "a");
        WrittenDatabase first = database.write(folder.resolve("night1"));
        table.addColumn("STATE VARCHAR2(9) NOT NULL", "new");
        database.checkpoint(10_000_000, LocalDateTime.of(2026, 3, 2, 23, 0))
                .writeAfter(first, folder.resolve("night2"));
        assertThat(diff(new DiffOptions())).containsExactly("[UPDATE, 1, a, new]");
    }

    @Test
    void columnsMayBeAddedDroppedAndWidened() {
        night(
                1,
                database -> database.table("APP.T", "ID NUMBER(10), OLD DATE, NAME VARCHAR2(80)")
                        .row(1, null, "same")
                        .row(2, null, "a")
                        .row(3, null, "gone"));
        night(
                2,
                database -> database.table("APP.T", "ID NUMBER(20), NAME VARCHAR2(90), NEW NUMBER")
                        .row(4, "new", null)
                        .row(2, "b", 7)
                        .row(1, "same", null));
        assertThat(diff(new DiffOptions().key(List.of("id")).before(true)))
                .containsExactly(
                        "[DELETE, 3, gone, null, null, null, null]",
                        "[INSERT, 4, new, null, null, null, null]",
                        "[UPDATE, 2, b, 7, 2, a, null]");
    }

    @Test
    void aRenamedColumnKeepsItsValues() {
        night(
                1,
                database -> database.table("APP.T", "NO NUMBER(10), OLD VARCHAR2(9), N NUMBER(1)")
                        .row(1, "same", 0)
                        .row(2, "a", 0)
                        .row(3, "gone", 0));
        night(
                2,
                database -> database.table("APP.T", "ID NUMBER(10), NAME VARCHAR2(9), N NUMBER(1)")
                        .primaryKey("T_PK", "ID")
                        .row(2, "b", 0)
                        .row(1, "same", 0));
        assertThat(diff(new DiffOptions().before(true)))
                .containsExactly("[DELETE, 3, gone, 0, null, null, null]", "[UPDATE, 2, b, 0, 2, a, 0]");
        assertThat(script(new ScanOptions()))
                .contains("SET \"NAME\" = 'a' WHERE \"ID\" = 2;")
                .doesNotContain("NULL");
    }

    @Test
    void noScriptEmptiesAColumnThatMayHaveBeenRenamed() {
        night(
                1,
                database -> database.table("APP.T", "ID NUMBER(10), OLD VARCHAR2(80)")
                        .row(1, "a")
                        .row(2, "b"));
        night(2, database -> database.table("APP.T", COLUMNS).row(1, "a"));
        assertRefused(Refusal.Kind.INPUT, () -> script(new ScanOptions())).contains("column NAME", "renamed");
        assertThat(script(new ScanOptions().exclude(List.of("NAME")))).contains("(\"ID\") VALUES (2)");
    }

    @Test
    void aScriptLeavesAnAddedColumnThatTakesNoNullToItsDefault() {
        night(1, database -> database.table("APP.T", COLUMNS).row(1, "a").row(2, "b"));
        night(
                2,
                database ->
                        database.table("APP.T", COLUMNS).row(1, "a").addColumn("STATE VARCHAR2(9) NOT NULL", "new"));
        assertThat(script(new ScanOptions())).contains("VALUES (2, 'b')").doesNotContain("STATE");
    }

    @Test
    void aMovedTableWithoutAKeyDiffersOnlyInItsContent() {
        night(
                1,
                database -> database.table("APP.T", COLUMNS)
                        .row(1, "twice")
                        .row(1, "twice")
                        .row(2, "kept"));
        night(2, database -> {
            database.table("APP.FIRST", COLUMNS).row(0, "takes the segment");
            database.table("APP.T", COLUMNS).row(2, "kept").row(1, "twice").row(3, "new");
        });
        assertThat(diff(new DiffOptions())).containsExactly("[DELETE, 1, twice]", "[INSERT, 3, new]");
        assertRefused(Refusal.Kind.USAGE, () -> diff(new DiffOptions().key(List.of("ID"))))
                .contains("the same key at the earlier moment");
        assertRefused(Refusal.Kind.USAGE, () -> diff(new DiffOptions().key(List.of("NONE"))))
                .contains("column NONE");
    }

    @Test
    void aDroppedTableLosesAllItsRows() {
        night(1, database -> database.table("APP.T", COLUMNS).row(1, "a"));
        night(2, database -> database.table("APP.T", COLUMNS).row(1, "a").with(Trait.IN_RECYCLE_BIN));
        assertThat(diff(new DiffOptions())).containsExactly("[DELETE, 1, a]");
    }

    @Test
    void rowsThatOutgrowMemoryArePairedFromDisk() {
        String columns = "ID NUMBER(10), TEXT VARCHAR2(4000)";
        night(1, database -> database.table("APP.T", columns).rows(7000, i -> new Object[] {i, "x".repeat(3000)}));
        night(2, database -> {
            database.table("APP.FIRST", COLUMNS).row(0, "takes the segment");
            database.table("APP.T", columns).rows(7000, i -> new Object[] {7000 - i, i == 5 ? "y" : "x".repeat(3000)});
        });
        assertThat(diff(new DiffOptions().key(List.of("ID"))).stream().map(row -> row.replace("x", "")))
                .containsExactly("[DELETE, 0, ]", "[INSERT, 7000, ]", "[UPDATE, 6995, y]");
    }

    private void night(int day, Consumer<Database> tables) {
        Database database = database(day);
        tables.accept(database);
        database.write(folder.resolve("night" + day));
    }

    private static Database database(int day) {
        return new Database("ORCL").checkpoint(day * 5_000_000L, LocalDateTime.of(2026, 3, day, 23, 0));
    }

    private String script(ScanOptions scan) {
        ByteArrayOutputStream script = new ByteArrayOutputStream();
        try (OracleBackup backup = Reading.open(folder)) {
            backup.diff("APP.T", new DiffOptions().from(BETWEEN_NIGHTS), scan).export(script, Format.SQL);
        }
        return script.toString(StandardCharsets.UTF_8);
    }

    private List<String> diff(DiffOptions options) {
        return diff(options, new ScanOptions());
    }

    private List<String> diff(DiffOptions options, ScanOptions scan) {
        try (OracleBackup backup = Reading.open(folder)) {
            return Reading.sorted(Reading.rows(backup.diff("APP.T", options.from(BETWEEN_NIGHTS), scan)));
        }
    }
}
