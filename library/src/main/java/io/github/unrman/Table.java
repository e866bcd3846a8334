package io.github.unrman;

import io.github.unrman.decoder.ddl.SchemaScript;
import io.github.unrman.internal.names.PartitionChoice;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.snapshot.Candidates;
import io.github.unrman.internal.snapshot.Chooser;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.SharedPlan;
import io.github.unrman.internal.snapshot.SnapshotTable;
import io.github.unrman.model.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table in a backup. It can be read while its {@link OracleBackup} is open. */
public final class Table {
    private final OracleBackup backup;
    private final SnapshotTable table;
    private final boolean pinned;

    Table(OracleBackup backup, SnapshotTable table, boolean pinned) {
        this.backup = backup;
        this.table = table;
        this.pinned = pinned;
    }

    /** Its name, and that of its database. */
    public Origin origin() {
        return Origin.of(table.origin());
    }

    /** In the order of {@code SELECT *}, and then the invisible ones. */
    public List<TableColumn> columns() {
        return table.definition().columns().stream().map(TableColumn::of).toList();
    }

    /** The names of its partitions and subpartitions. */
    public List<String> partitions() {
        return PartitionChoice.names(table.definition());
    }

    /** Why it cannot be exported whole, as far as the dictionary tells. */
    public @Nullable String refusal() {
        return table.definition().firstObstacle();
    }

    /**
     * Its full definition, with its triggers and grants. Without a dictionary that is only its columns. {@link
     * Schema#tables} is empty if it is of a kind that cannot be defined.
     */
    public Schema schema() {
        return table.schema();
    }

    /** Its {@link #schema}, with the script that makes it. */
    public Definitions definitions() {
        Schema schema = schema();
        return new Definitions(
                Map.of(table.origin().container(), schema),
                SchemaScript.of(schema),
                schema.omissions().size());
    }

    /** The script of its {@link #definitions}. */
    public String ddl() {
        return definitions().ddl();
    }

    /** All its rows and stored columns. */
    public Scan scan() {
        return scan(new ScanOptions());
    }

    /** Some of its rows and columns. What the dictionary and the segment headers rule out is refused now. */
    public Scan scan(ScanOptions options) {
        Options taken = options.options;
        String lobs = taken.find(Option.LOBS_TO);
        Destination destination = backup.destination();
        return new Scan(
                        more -> candidates(taken.and(more), lobs == null ? null : backup.lobFiles(lobs)),
                        destination,
                        lobs == null ? null : Path.of(lobs))
                .planned();
    }

    /**
     * This table at the SCN that a scan with these options chooses. All scans and plans of it are of that SCN, whichever
     * columns they take. Choosing may cost a pass over the rows: see {@link Scan}.
     */
    public Table pinned(ScanOptions options) {
        // A bad value must not decide the SCN. It counts only in a scan that takes its column.
        Options lenient = options.options.with(Option.BAD_VALUES_AS_NULL, true);
        return pinned ? this : new Table(backup, candidates(lenient, null).table(), true);
    }

    /**
     * A scan for several processes to share, at the SCN that {@link #scan} chooses. A limit applies to each split by itself.
     *
     * @param splitBytes about how many bytes of blocks a split holds
     */
    public ScanPlan plan(ScanOptions options, long splitBytes) {
        return new ScanPlan(SharedPlan.of(pinned(options).table, options.options, splitBytes));
    }

    Repository repository() {
        return backup.repository();
    }

    Candidates candidates(Options options, Destination.@Nullable LobFiles lobs) {
        Repository repository = backup.repository();
        return pinned
                ? Candidates.of(repository.runner(), table.plan(options, lobs))
                : new Chooser(repository).candidates(table, options, lobs);
    }
}
