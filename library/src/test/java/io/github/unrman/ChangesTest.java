package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Change;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table's changes against the model of a simulated database. */
class ChangesTest {

    @TempDir
    Path folder;

    private OracleBackup logsAlone;

    @AfterEach
    void close() {
        if (logsAlone != null) {
            logsAlone.close();
        }
    }

    static LongStream seeds() {
        return Reading.seeds(3);
    }

    /** Under 18 a TRUNCATE ends before the dictionary's blocks are copied. */
    static LongStream seedsWithEarlyTruncate() {
        return LongStream.concat(seeds(), LongStream.of(18)).distinct();
    }

    @ParameterizedTest
    @MethodSource("seedsWithEarlyTruncate")
    void changesEqualTheModel(long seed) {
        Busy busy = Busy.of(seed, folder);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            for (TableModel table : busy.history().tables()) {
                requireModel(
                        backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions()),
                        table,
                        busy.history());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void thoseOfAllPartitionsEqualTheModel(long seed) {
        Busy busy = Busy.of(seed, new Scenario(seed).with(Activity.PARTITIONS), folder);
        TableModel table = busy.history().table("PARTS");
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            requireModel(
                    backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions()),
                    table,
                    busy.history());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void thoseOfAnIndexOrganizedTableEqualTheModel(long seed) {
        History history = new Scenario(seed)
                .blockSizes(2048, seed % 2 == 0 ? 8192 : 2048)
                .with(Activity.INDEX_ORGANIZED)
                .run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        TableModel table = history.table("KEYED");
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            assertThat(requireModel(
                            backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions()),
                            table,
                            history))
                    .hasSize(table.changes().size());
        }
    }

    /** CREATE TABLE AS SELECT names no transaction in the blocks that it loads. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void fromLogsAloneADirectLoadIsInserts(boolean buildsSegment) throws IOException {
        History history = new Scenario(1)
                .byteOrder(ByteOrder.LITTLE_ENDIAN)
                .only(Activity.DIRECT_LOADS)
                .withoutLogChecksums()
                .steps(100)
                .run(folder);
        List<Path> logs = history.writeLogs(folder.resolve("logs")).stream()
                .map(ArchivedLog::path)
                .toList();
        for (Path log : buildsSegment ? logs : List.<Path>of()) {
            String bytes = Files.readString(log, StandardCharsets.ISO_8859_1);
            for (Change change : history.orders().changes()) {
                ByteBuffer entry = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
                entry.putShort((short) change.xid().segment())
                        .putShort((short) change.xid().slot())
                        .putInt(change.xid().wrap());
                bytes = bytes.replace(
                        new String(entry.array(), StandardCharsets.ISO_8859_1), "\377\377" + "\0".repeat(14));
            }
            Files.writeString(log, bytes, StandardCharsets.ISO_8859_1);
        }

        List<List<String>> rows = Reading.rows(fromLogsAlone(history, logs));
        assertThat(rows)
                .isNotEmpty()
                .allMatch(row -> row.get(0).equals("INSERT") && (row.get(4) == null) == buildsSegment);
        assertThat(rows.stream().map(row -> row.get(5) + row.get(6)))
                .containsExactlyElementsOf(history.orders().changes().stream()
                        .map(change -> change.rowId() + change.after().get(0))
                        .toList());
    }

    @Test
    void aRangeThatHoldsATruncatedPartitionIsRefused() {
        History history = new Scenario(2)
                .with(Activity.PARTITIONS, Activity.TRUNCATE_PARTITION)
                .steps(100)
                .run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> backup.changes(history.table("PARTS").name(), new ChangeOptions(), new ScanOptions()))
                    .contains("had a partition truncated");
        }
    }

    @Test
    void supplementalLoggingTellsUpdatesToDifferentPiecesApart() {
        History history = new Scenario(13)
                .only(Activity.UPDATES, Activity.LONG_ROWS)
                .supplementalLogging(true)
                .steps(1200)
                .run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        TableModel table = history.table("WIDE");
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            requireModel(
                    backup.changes(table.name(), new ChangeOptions().before(true), new ScanOptions()), table, history);
        }
    }

    @Test
    void lobsAreReadFromTheirRows() {
        Busy busy = Busy.of(1, new Scenario(1).blockSizes(8192, 8192).with(Activity.LOBS), folder);
        TableModel table = busy.history().table("DOCS");
        ChangeOptions options = new ChangeOptions().before(true);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            assertThat(requireModel(
                            backup.changes(table.name(), options, new ScanOptions().exclude(List.of("SCAN"))),
                            table,
                            1,
                            busy.history()))
                    .isNotEmpty();
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> Reading.rows(backup.changes(table.name(), options, new ScanOptions())))
                    .contains("column SCAN", "stored in the row");
        }
    }

    @Test
    void aLobThatOutgrowsItsRowIsRefused() {
        History history = new Scenario(1)
                .blockSizes(2048, 8192)
                .with(Activity.LOBS, Activity.LONG_LOBS)
                .steps(100)
                .run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            Scan changes = backup.changes(
                    history.table("DOCS").name(), new ChangeOptions(), new ScanOptions().exclude(List.of("SCAN")));
            assertRefused(Refusal.Kind.INPUT, () -> Reading.rows(changes)).contains("too long for its row");
        }
    }

    @Test
    void aRangeHasItsCommitsAndTheTruncate() {
        History history = new Scenario(3)
                .with(Activity.TRUNCATE, Activity.DROP, Activity.PURGE)
                .run(folder);
        Busy busy = Busy.of(history, history.quietCopy(history.firstScn()), folder);
        TableModel orders = history.orders();
        try (OracleBackup backup = Reading.open(busy.sources(), Reading.options())) {
            ChangeOptions range = new ChangeOptions().before(true);
            assertThat(requireModel(backup.changes(orders.name(), range, new ScanOptions()), orders, history))
                    .hasSize(orders.changes().size())
                    .anyMatch(row -> row.get(0).equals("TRUNCATE"));
            Change first = orders.changes().get(orders.changes().size() / 3);
            Change last = orders.changes().get(orders.changes().size() / 2);
            ChangeOptions part =
                    range.copy().from(PointInTime.of(first.commitScn())).to(PointInTime.of(last.commitScn()));
            assertThat(requireModel(backup.changes(orders.name(), part, new ScanOptions()), orders, history).stream()
                            .map(row -> row.get(2)))
                    .startsWith("" + first.commitScn())
                    .endsWith("" + last.commitScn());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void fromLogsAloneInsertsAndDeletesAreWhole(long seed) {
        History history = new Scenario(seed)
                .without(Activity.UPDATES, Activity.ADDED_COLUMNS)
                .steps(200)
                .run(folder);
        requireModel(fromLogsAlone(history), history.orders(), history);
    }

    @Test
    void fromLogsAloneAnUpdateOfAnUnknownRowIsRefused() {
        History history = new Scenario(1).only(Activity.UPDATES).steps(50).run(folder);
        assertRefused(Refusal.Kind.INPUT, () -> Reading.rows(fromLogsAlone(history)))
                .contains("operation 11.5", "the rest of its row");
    }

    private Scan fromLogsAlone(History history) {
        return fromLogsAlone(
                history,
                history.writeLogs(folder.resolve("logs")).stream()
                        .map(ArchivedLog::path)
                        .toList());
    }

    private Scan fromLogsAlone(History history, List<Path> logs) {
        TableModel orders = history.orders();
        String columns = orders.columnsAt(0).stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", "));
        logsAlone = Reading.open(logs, Reading.options());
        return logsAlone.changes(
                orders.dataObjectIdAt(0), columns, null, new ChangeOptions().before(true), new ScanOptions());
    }

    static List<List<String>> requireModel(Scan scan, TableModel table, History history) {
        return requireModel(scan, table, 0, history);
    }

    /** {@code excluded} is how many of the table's last columns the scan lacks. */
    private static List<List<String>> requireModel(Scan scan, TableModel table, int excluded, History history) {
        List<List<String>> rows = new ArrayList<>();
        ScanResult result = scan.forEach(Reading.into(rows));
        long from = Objects.requireNonNull(result.fromScn());
        List<Change> model = table.changes().stream()
                .filter(change -> change.commitScn() >= from && change.commitScn() <= result.scn())
                .toList();
        int width = table.columnsAt(result.scn()).size() - excluded;
        for (int i = 0; i < Math.min(rows.size(), model.size()); i++) {
            Change change = model.get(i);
            long scn = Long.parseLong(rows.get(i).get(1));
            boolean deleted = change.operation() == Change.Operation.DELETE;
            List<Object> expected = new ArrayList<>(Arrays.asList(
                    change.operation(),
                    Math.max(change.firstScn(), Math.min(change.scn(), scn)),
                    change.commitScn(),
                    change.commitTime(),
                    change.xid(),
                    table.name().endsWith(".KEYED") ? null : change.rowId()));
            expected.addAll(
                    Arrays.asList(Arrays.copyOf((deleted ? change.before() : change.after()).toArray(), width)));
            expected.addAll(Arrays.asList(
                    Arrays.copyOf(deleted ? new Object[0] : change.before().toArray(), width)));
            List<String> text = Reading.expected(1, row -> expected.toArray()).get(0);
            List<String> row = rows.get(i);
            assertThat(IntStream.range(0, text.size())
                            .filter(at -> !Objects.equals(row.get(at), text.get(at)))
                            .mapToObj(at -> Busy.brief(at + ": " + row.get(at) + ", not " + text.get(at))))
                    .as("change %d of %s, at SCN %d, in %s", i, table, change.scn(), history)
                    .isEmpty();
        }
        assertThat(rows.size()).as("changes of %s in %s", table, history).isEqualTo(model.size());
        return rows;
    }
}
