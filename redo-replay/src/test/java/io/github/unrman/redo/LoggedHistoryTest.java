package io.github.unrman.redo;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.redo.history.LoggedHistory;
import io.github.unrman.redo.log.FoundLogs;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.value.RowIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoggedHistoryTest {
    @TempDir
    Path folder;

    /** Only obj$ shows when to look for a table that came and went. The writer gives one new name: the recycle bin's. */
    @Test
    void aTableIsLookedForWhereAnObjectGetsItsName() throws IOException {
        History history = new Scenario(1)
                .only(Activity.INSERTS, Activity.DROP)
                .logsPerThread(1)
                .steps(40)
                .run(folder);
        byte[] bytes = Files.readAllBytes(
                history.writeLogs(folder.resolve("logs")).get(0).path());
        RedoLog log = RedoLog.open(new MemorySource("log", bytes), false);
        LogCatalog logs = LogCatalog.of(FoundLogs.of(List.of(log)), List.of(log));
        String given = "BIN$" + RowIds.text(history.orders().objectId(), 1, 5, 3) + "gUw==$0";

        try (Recovery recovery = Recovery.between(new MemoryBlocks(), logs, history.firstScn(), history.lastScn(), 1)) {
            for (String name : List.of(given, "OTHER")) {
                Set<Long> asked = new TreeSet<>();
                LongFunction<TableDefinition> definer = scn -> {
                    asked.add(scn);
                    return null;
                };
                assertThat(new LoggedHistory(recovery, name, definer, history.firstScn(), history.lastScn(), 0)
                                .events())
                        .isEmpty();
                assertThat(asked.contains(history.orders().dropScn())).isEqualTo(name.equals(given));
            }
        }
    }
}
