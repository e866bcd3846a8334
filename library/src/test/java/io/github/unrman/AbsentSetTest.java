package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Backups of one set for each tablespace, each at its own time. The table holds the minute at which one began. */
class AbsentSetTest {
    private static final Layout LAYOUT = Layout.uncompressed(5).with(Axis.FILES_PER_SET, 64);
    private static final LocalDateTime START = LocalDateTime.of(2026, 3, 2, 22, 0);

    @TempDir
    Path folder;

    private final Database database = new Database("ORCL").withoutUndo();
    private final Table table = database.table("APP.T", "MINUTE NUMBER(9)")
            .in(database.tablespace("DATA"))
            .row(-1);
    private @Nullable WrittenDatabase written;
    private boolean cold;

    /** Steps such as {@code 60 DATA}, apart by semicolons. */
    private void backUp(String tag, String steps) throws IOException {
        database.tablespace("OTHER");
        table.update(0, Integer.parseInt(steps.split(" ", -1)[0]));
        for (String step : steps.split("; ", -1)) {
            String[] parts = step.split(" ", -1);
            WrittenDatabase now = writeAt(Integer.parseInt(parts[0]));
            writeSet(tag, now.paths(database.tablespace(parts[1])));
        }
    }

    private WrittenDatabase writeAt(int minute) {
        if (!cold) {
            database.open();
        }
        database.checkpoint(5_000_000 + 100L * minute, START.plusMinutes(minute));
        Path files = folder.resolve("files" + minute);
        written = written == null ? database.write(files) : database.writeAfter(written, files);
        return written;
    }

    private void writeSet(String tag, List<Path> files) throws IOException {
        Backup.of(LAYOUT).datafiles(files).tag(tag).writeTo(folder.resolve("sets"));
    }

    private List<List<String>> rows(OpenOptions options) {
        return Reading.rows(folder.resolve("sets"), "APP.T", options);
    }

    private List<List<String>> rowsByObjectId() {
        try (OracleBackup backup = Reading.open(folder.resolve("sets"))) {
            long id = backup.segments().stream()
                    .map(Segment::info)
                    .filter(segment -> segment.tablespace().equals("DATA"))
                    .findFirst()
                    .orElseThrow()
                    .objectId();
            return Reading.rows(backup.table(id, "MINUTE NUMBER(9)", null).scan());
        }
    }

    private List<String> missing() {
        try (OracleBackup backup = Reading.open(folder.resolve("sets"))) {
            return backup.verify().damage().missing();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "MONDAY,  0 SYSTEM; 30 DATA; 60 OTHER, NOON,    360 SYSTEM; 420 OTHER",
        "NIGHTLY, 0 DATA; 30 SYSTEM; 60 OTHER, NIGHTLY, 1470 SYSTEM; 1500 OTHER",
        "NIGHTLY, 0 SYSTEM; 30 OTHER; 60 DATA, NIGHTLY, 1440 SYSTEM; 1470 OTHER",
        "HOURLY,  0 SYSTEM; 2 DATA; 4 OTHER,   HOURLY,  60 SYSTEM; 64 OTHER"
    })
    void isNoticedByTheBackupBefore(String tag, String steps, String nextTag, String next) throws IOException {
        backUp(tag, steps);
        backUp(nextTag, next);

        assertRefused(Refusal.Kind.INPUT, () -> rows(Reading.options())).contains("seems to be absent");
        assertThat(missing()).anyMatch(line -> line.contains("seems to be absent"));
        assertRefused(Refusal.Kind.INPUT, this::rowsByObjectId).contains("seems to be absent");
        int last = Integer.parseInt(next.split(" ", -1)[0]) - 1;
        assertThat(rows(Reading.options().untilTime(START.plusMinutes(last)))).hasSize(1);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "20 hours a night, N, 0 DATA; 600 SYSTEM; 1200 OTHER, N, 1440 DATA; 2040 SYSTEM; 2640 OTHER, 1440",
        "another order,    N, 0 SYSTEM; 30 OTHER; 60 DATA,    N, 1440 DATA; 1470 OTHER; 1500 SYSTEM, 1440",
        "two commands,     A, 0 DATA; 200 OTHER,              B, 400 SYSTEM,                         0",
        "an extra backup,  A, 0 DATA; 30 SYSTEM; 60 OTHER,    B, 300 OTHER,                          0"
    })
    void isNotSuspectedOfOrdinaryBackups(
            String kind, String tag, String steps, String nextTag, String next, String minute) throws IOException {
        backUp(tag, steps);
        backUp(nextTag, next);

        assertThat(rows(Reading.options())).containsExactly(List.of(minute));
        assertThat(missing()).isEmpty();
    }

    @Test
    void archivedLogsBringItsFilesForward() throws IOException {
        History history = new Scenario(2).tenancy(Tenancy.NON_CDB).steps(60).run(folder.resolve("history"));
        Copy monday = history.quietCopy(history.scnAt(0.2)).writeTo(folder.resolve("monday"));
        Copy tuesday = history.quietCopy(history.scnAt(0.8)).writeTo(folder.resolve("tuesday"));
        writeSet("MONDAY", monday.paths(file -> file.tablespace().equals("USERS")));
        writeSet("MONDAY", monday.paths(file -> !file.tablespace().equals("USERS")));
        writeSet("TUESDAY", tuesday.paths(file -> !file.tablespace().equals("USERS")));
        Path sets = folder.resolve("sets");
        assertRefused(
                        Refusal.Kind.INPUT,
                        () -> Reading.rows(sets, history.orders().name()))
                .contains("seems to be absent");

        history.writeLogs(sets.resolve("logs"));
        assertThat(missing()).isEmpty();
        try (OracleBackup backup = Reading.open(sets)) {
            assertThat(Busy.requireModel(history, backup, history.orders()).scn())
                    .isEqualTo(history.scnAt(0.8));
        }
    }

    @Test
    void isNoticedWhereItHeldAWholePdb() throws IOException {
        Container pdb = database.pdb("SALES");
        pdb.table("APP.P", "MINUTE NUMBER(9)").row(-1);
        WrittenDatabase monday = writeAt(0);
        writeSet("MONDAY", monday.paths(database.root()));
        writeSet("MONDAY", monday.paths(pdb));
        writeSet("TUESDAY", writeAt(1440).paths(database.root()));

        assertRefused(Refusal.Kind.INPUT, () -> Reading.rows(folder.resolve("sets"), "SALES.APP.P", Reading.options()))
                .contains("seems to be absent");
    }

    /** Each night is a tag and its containers. SALES has more files than the others together. */
    @ParameterizedTest
    @CsvSource({
        "MON ROOT HR SALES; TUE SALES",
        "MON ROOT HR; TUE ROOT SALES",
        "MON ROOT SALES; TUE ROOT HR; WED ROOT SALES",
        "N ROOT SALES; N ROOT HR; N ROOT SALES"
    })
    void isNotSuspectedOfPdbsThatTakeTurns(String nights) throws IOException {
        Container hr = database.pdb("HR");
        Container sales = database.pdb("SALES");
        Map<String, Container> containers = Map.of("HR", hr, "ROOT", database.root(), "SALES", sales);
        hr.table("APP.P", "MINUTE NUMBER(9)").row(7);
        for (int i = 0; i < 8; i++) {
            sales.tablespace("YEAR" + i);
        }
        int minute = 0;
        for (String night : nights.split("; ", -1)) {
            List<String> words = List.of(night.split(" ", -1));
            WrittenDatabase now = writeAt(minute += 1440);
            for (String name : words.subList(1, words.size())) {
                writeSet(words.get(0), now.paths(Objects.requireNonNull(containers.get(name))));
            }
        }

        assertThat(Reading.rows(folder.resolve("sets"), "HR.APP.P", Reading.options()))
                .containsExactly(List.of("7"));
        assertThat(missing()).isEmpty();
    }

    @Test
    void isNoticedWithinABackupOfOnePdb() throws IOException {
        Container pdb = database.pdb("SALES");
        pdb.table("APP.P", "MINUTE NUMBER(9)").in(pdb.tablespace("DATA")).row(-1);
        WrittenDatabase first = writeAt(0);
        writeSet("ROOT", first.paths(database.root()));
        writeSet("MONDAY", first.paths(pdb.tablespace("SYSTEM")));
        writeSet("MONDAY", first.paths(pdb.tablespace("DATA")));
        writeSet("NOON", writeAt(360).paths(pdb.tablespace("SYSTEM")));

        assertRefused(Refusal.Kind.INPUT, () -> Reading.rows(folder.resolve("sets"), "SALES.APP.P", Reading.options()))
                .contains("seems to be absent");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void isNoticedWithNoDictionary(boolean shutDown) throws IOException {
        cold = shutDown;
        backUp("MONDAY", "0 OTHER");
        writeSet("MONDAY", Objects.requireNonNull(written).paths(database.tablespace("DATA")));
        backUp("TUESDAY", "1440 OTHER");

        assertRefused(Refusal.Kind.INPUT, this::rowsByObjectId).contains("seems to be absent");
    }

    @Test
    void isNotSuspectedOfAReadOnlyFileWithNoDictionary() throws IOException {
        cold = true;
        database.tablespace("DATA").readOnly();
        backUp("MONDAY", "0 OTHER");
        writeSet("MONDAY", Objects.requireNonNull(written).paths(database.tablespace("DATA")));
        writeSet("TUESDAY", writeAt(1440).paths(database.tablespace("OTHER")));

        assertThat(rowsByObjectId()).containsExactly(List.of("0"));
    }
}
