package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.internal.changes.Changes;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.fixture.Generate;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import io.github.unrman.testdata.history.log.ArchivedLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which compressed logs take temporary space. */
class SpooledLogsTest {
    @Test
    void changesCopyNoLogFromBeforeTheBackup(@TempDir Path folder) throws IOException {
        History history = new Scenario(2).tenancy(Tenancy.NON_CDB).run(folder.resolve("history"));
        long night = history.scnAt(0.8);
        Path sets = folder.resolve("sets");
        history.quietCopy(night).writeTo(sets);
        Layout layout = Generate.plainest().with(Axis.CODEC, Codec.ZLIB);
        LocalDateTime made = history.timeOf(history.lastScn());
        for (ArchivedLog log : history.writeLogs(folder.resolve("logs"))) {
            made = made.plusMinutes(1);
            Backup.of(layout).time(made).archivedLogs(List.of(log.path())).writeTo(sets);
        }

        Options options = Reading.options().options;
        try (LocalSources files = new LocalSources();
                Repository repository = new Repository(files.add(List.of(sets.toString())), List.of(), options)) {
            Changes.ofTable(repository, options, history.orders().name());

            List<RedoLog> logs = repository.logs().all().sound();
            assertThat(logs)
                    .filteredOn(log -> log.header().next().scn() <= night)
                    .isNotEmpty()
                    .allMatch(RedoLog::compressed);
            assertThat(logs)
                    .filteredOn(log -> log.header().next().scn() > night)
                    .isNotEmpty()
                    .noneMatch(RedoLog::compressed);
        }
    }
}
