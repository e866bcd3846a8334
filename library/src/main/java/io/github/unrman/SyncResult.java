package io.github.unrman;

import io.github.unrman.internal.sync.LakeSync;
import io.github.unrman.internal.sync.LakeTable;
import io.github.unrman.internal.sync.StagedTable;
import java.util.List;

/**
 * What a sync did.
 *
 * @param tables those that the lake now has as the backup does, in the order of their names
 * @param dropped the tables that the lake keeps, though the database no longer has them
 * @param refused the tables that stay as they were, and why
 * @param withheld the tables that may hold password hashes or keys, and were not named outright
 * @param skipped a sentence for each table whose rows no backup holds
 */
public record SyncResult(
        List<Synced> tables,
        List<String> dropped,
        List<BatchResult.Refused> refused,
        List<String> withheld,
        List<String> skipped) {

    /** What became of a table. */
    public enum Change {
        /** It is new in the lake. */
        CREATED,
        /** It has a new snapshot. */
        UPDATED,
        /** Its last snapshot still holds. */
        UNCHANGED
    }

    /**
     * One table.
     *
     * @param change what became of it
     * @param scan its moment and the count of all its rows, with the bad values among those that were written
     * @param rowsWritten the rows in the new data files
     * @param filesWritten the new data files
     * @param filesKept the data files of earlier runs that still hold
     * @param bytesRead the size of its blocks that were looked at, or 0 for a running database
     * @param numbersAsText the columns of numbers that are held as text; see {@link ScanOptions#numbers}
     */
    public record Synced(
            Change change,
            ScanResult scan,
            long rowsWritten,
            int filesWritten,
            int filesKept,
            long bytesRead,
            List<String> numbersAsText) {}

    static SyncResult of(LakeSync.Report report) {

        return new SyncResult(
                report.tables().stream().map(SyncResult::of).toList(),
                report.dropped(),
                BatchResult.Refused.of(report.refused()),
                report.withheld(),
                report.skipped());
    }

    static Synced of(StagedTable.Report table) {
        return new Synced(
                table.created() ? Change.CREATED : table.changed() ? Change.UPDATED : Change.UNCHANGED,
                ScanResult.of(table.outcome()),
                LakeTable.DataFile.rowsOf(table.added()),
                table.added().size(),
                table.filesKept(),
                table.bytesRead(),
                table.numbersAsText());
    }

    /** Whether a table was refused, or was written without some values. */
    public boolean partial() {
        return !refused.isEmpty()
                || tables.stream().anyMatch(table -> table.scan().partial());
    }
}
