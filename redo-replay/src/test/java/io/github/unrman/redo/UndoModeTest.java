package io.github.unrman.redo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.IndexScope;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.Tenancy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UndoModeTest {
    // Where the history's work on other tables has its rows and its undo.
    private static final int FILE = 901;
    private static final int SEGMENT = 99;

    @TempDir
    Path folder;

    @Test
    void afterAChangeOfModeEvenASegmentThatThePluggableDatabaseHasIsInDoubt() throws IOException {
        History history = new Scenario(1).tenancy(Tenancy.SHARED_UNDO).steps(50).run(folder);
        try (RedoIndex shared = index(history.writeLogs(folder.resolve("shared"), 1 << 20));
                RedoIndex both = index(history.writeLogsWithLocalUndo(folder.resolve("both"), 1 << 20))) {
            assertThat(shared.containers().slotKey(FILE, SEGMENT, 0)).isEqualTo(IndexKeys.slot(1, SEGMENT, 0));
            assertThatThrownBy(() -> both.containers().slotKey(FILE, SEGMENT, 0))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("or of the root");
        }
    }

    private static RedoIndex index(List<io.github.unrman.testdata.history.log.ArchivedLog> written) throws IOException {
        List<RedoLog> logs = new ArrayList<>();
        for (var log : written) {
            logs.add(RedoLog.open(new MemorySource(log.path().toString(), Files.readAllBytes(log.path())), false));
        }
        return new RedoIndex(logs, new IndexScope(new BitSet(), 0, false), 1);
    }
}
