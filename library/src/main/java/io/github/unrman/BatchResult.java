package io.github.unrman;

import io.github.unrman.internal.batch.BatchFolder;
import io.github.unrman.internal.batch.WrittenTable;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a batch wrote, and what it did not. The manifest tells more of each file.
 *
 * @param manifest the manifest that was written
 * @param exported the tables that have files, in the order of their names
 * @param refused the tables and containers that have none
 * @param withheld the tables that may hold password hashes or keys, and were not named outright
 * @param skipped a sentence for each table whose rows no backup holds, such as a temporary or an external one
 * @param schemaOmissions how many things {@code schema.sql} has only as comments
 */
public record BatchResult(
        Path manifest,
        List<Exported> exported,
        List<Refused> refused,
        List<String> withheld,
        List<String> skipped,
        int schemaOmissions) {
    /**
     * A table that was exported.
     *
     * @param origin the table and its database
     * @param files one, unless it was split
     * @param bytes the size of all its files
     * @param rows the rows in all its files
     * @param scn the moment of the rows, which all tables of a container share
     * @param time the same moment, on the database server's clock
     * @param state what is known of the rows
     * @param rowsInDoubt how many rows taken as stored could not be shown to be committed and of that moment
     * @param partial whether rows or values are missing, which only happens on request
     * @param notes what the reader should know though nothing was lost, such as virtual columns
     * @param numbersAsText the columns of numbers that are held as text; see {@link ScanOptions#numbers}
     */
    public record Exported(
            Origin origin,
            List<Path> files,
            long bytes,
            long rows,
            long scn,
            LocalDateTime time,
            ScanResult.State state,
            long rowsInDoubt,
            boolean partial,
            List<String> notes,
            List<String> numbersAsText) {}

    /**
     * A table that was refused.
     *
     * @param table its full name, or {@code PDB.*} for a container whose dictionary cannot be read
     * @param kind whose problem it is
     * @param reason the cause, and what to do
     * @param refusal the same as data
     */
    public record Refused(String table, Refusal.Kind kind, String reason, Refusal refusal) {
        static List<Refused> of(Map<String, Refusal> byTable) {
            List<Refused> refused = new ArrayList<>();
            byTable.forEach((table, why) -> refused.add(new Refused(table, why.kind(), why.getMessage(), why)));
            return List.copyOf(refused);
        }
    }

    static BatchResult of(Path folder, BatchFolder.Report report) {
        List<Exported> exported = new ArrayList<>();
        for (WrittenTable table : report.exported()) {
            ScanResult scan = ScanResult.of(table.scan());
            exported.add(new Exported(
                    scan.origin(),
                    table.files().stream().map(folder::resolve).toList(),
                    table.bytes(),
                    scan.rows(),
                    scan.scn(),
                    scan.time(),
                    scan.state(),
                    scan.rowsInDoubt(),
                    table.partial(),
                    scan.notes(),
                    table.numbersAsText()));
        }

        return new BatchResult(
                Path.of(report.manifest()),
                List.copyOf(exported),
                Refused.of(report.refused()),
                report.withheld(),
                report.skipped(),
                report.schemaOmissions());
    }

    /** Whether a table was refused, or lacks rows or values. */
    public boolean partial() {
        return !refused.isEmpty() || exported.stream().anyMatch(Exported::partial);
    }
}
