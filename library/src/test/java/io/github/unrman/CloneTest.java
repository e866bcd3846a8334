package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A clone with its source's name and DBID, where the source has since made only archived logs. */
class CloneTest {
    @TempDir
    Path folder;

    @Test
    void isToldFromARecoveryByTheLogsOfItsSource() throws IOException {
        History history = new Scenario(2).tenancy(Tenancy.NON_CDB).steps(60).run(folder.resolve("history"));
        long branch = history.scnAt(0.1);
        List<Path> source =
                history.quietCopy(branch).writeTo(folder.resolve("source")).paths();
        Path cloned = withIncarnation("cloned", history, source, history.timeOf(branch));
        Path recovered = withIncarnation(
                "recovered", history, source, history.timeOf(history.lastScn()).plusHours(1));

        assertRefused(Refusal.Kind.USAGE, () -> Reading.rows(cloned, "APP.NEW", Reading.options()))
                .contains("branched apart", "@" + (branch + 1));
        assertThat(Reading.rows(cloned, "APP.NEW", Reading.options().database(nameIn(source) + "@" + (branch + 1))))
                .hasSize(1);
        assertThat(Reading.rows(recovered, "APP.NEW", Reading.options())).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void alsoWhereTheSourceHasNoBackup(boolean logsInPieces) throws IOException {
        History history = new Scenario(2).tenancy(Tenancy.NON_CDB).steps(60).run(folder.resolve("history"));
        long branch = history.scnAt(0.1);
        List<Path> source =
                history.quietCopy(branch).writeTo(folder.resolve("source")).paths();
        List<Path> logs = history.writeLogs(folder.resolve("logs")).stream()
                .map(ArchivedLog::path)
                .toList();
        Backup clone = laterIncarnation("cloned", history, source, history.timeOf(branch));
        List<Path> paths = new ArrayList<>(logsInPieces ? List.of() : logs);
        paths.addAll((logsInPieces ? clone.archivedLogs(logs) : clone)
                .writeTo(folder.resolve("sets"))
                .paths());

        try (OracleBackup backup = Reading.open(paths, Reading.options())) {
            assertRefused(Refusal.Kind.USAGE, () -> backup.table("APP.NEW")).contains("branched apart");
        }
    }

    @Test
    void aSetOfLogsTooLargeForASampleIsSeenWhereLogsAreRead() throws IOException {
        History history = new Scenario(2).tenancy(Tenancy.NON_CDB).steps(60).run(folder.resolve("history"));
        long branch = history.scnAt(0.1);
        List<Path> source =
                history.quietCopy(branch).writeTo(folder.resolve("source")).paths();
        List<Path> logs = history.writeLogs(folder.resolve("logs"), 12 << 20).stream()
                .map(ArchivedLog::path)
                .toList();
        Path sets = folder.resolve("sets");
        laterIncarnation("cloned", history, source, history.timeOf(branch))
                .archivedLogs(logs)
                .writeTo(sets);

        try (OracleBackup backup = Reading.open(sets)) {
            assertRefused(Refusal.Kind.USAGE, backup::verify).contains("branched apart");
        }
        OpenOptions recovery = Reading.options().asOf(PointInTime.of(history.lastScn() + 1000));
        assertRefused(Refusal.Kind.USAGE, () -> Reading.rows(sets, "APP.NEW", recovery))
                .contains("branched apart");
        try (OracleBackup backup =
                Reading.open(sets, Reading.options().database(nameIn(source) + "@" + (branch + 1)))) {
            assertThat(backup.verify().tables()).isEmpty();
        }
    }

    private Path withIncarnation(String name, History history, List<Path> source, LocalDateTime resetlogs)
            throws IOException {
        Path sets = folder.resolve(name);
        Backup.of(Layout.uncompressed(5)).datafiles(source).tag("OLD").writeTo(sets);
        history.writeLogs(sets.resolve("logs"));
        laterIncarnation(name, history, source, resetlogs).writeTo(sets);
        return sets;
    }

    private Backup laterIncarnation(String name, History history, List<Path> source, LocalDateTime resetlogs)
            throws IOException {
        Database later = new Database(nameIn(source))
                .dbid(databaseIn(source).dbid())
                .withoutUndo()
                .resetlogs(history.scnAt(0.1) + 1, resetlogs)
                .checkpoint(history.lastScn() + 1000, resetlogs.plusDays(1));
        later.table("APP.NEW", "ID NUMBER(9)").row(1);
        return Backup.of(Layout.uncompressed(5))
                .datafiles(later.write(folder.resolve(name + "-files")).paths())
                .tag("NEW");
    }

    private static String nameIn(List<Path> files) {
        return databaseIn(files).name();
    }

    private static Contents.Database databaseIn(List<Path> files) {
        try (OracleBackup backup = Reading.open(files.get(0))) {
            return backup.contents().databases().get(0);
        }
    }
}
