package io.github.unrman.internal.sync;

import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table whose data files are written, and whose commit is still to come.
 *
 * @param commit null if the lake's table is to stay as it is
 */
public record StagedTable(Report report, @Nullable Commit commit) {
    /**
     * What a run did with a table.
     *
     * @param outcome with the count of all its rows, and the bad values among those that were written
     */
    public record Report(
            ScanOutcome outcome,
            boolean created,
            boolean changed,
            List<LakeTable.DataFile> added,
            int filesKept,
            long bytesRead,
            List<String> numbersAsText) {}

    /** With no change, it only records that the table was found unchanged. */
    record Commit(
            LakeTable table, Map<String, String> properties, LakeTable.@Nullable Change change, DataFolder files) {}

    void discard() {
        if (commit != null) {
            commit.files().discard();
        }
    }

    void publish() {
        try {
            if (commit != null) {
                commit.table().commit(commit.properties(), commit.change());
            }
        } catch (Refusal e) {
            // The commit may have happened, so its files must stay.
            e.throwIfOfEnvironment();
            discard();
            throw e;
        }
    }
}
