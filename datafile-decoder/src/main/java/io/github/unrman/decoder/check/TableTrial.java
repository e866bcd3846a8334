package io.github.unrman.decoder.check;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.decoder.scan.ScanCounts;
import io.github.unrman.decoder.scan.ScanReport;
import io.github.unrman.decoder.scan.TableReader;
import io.github.unrman.decoder.scan.TableScan;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One table, read for nothing but its refusal. Every row is put together and every LOB followed. It is safe for many threads. */
final class TableTrial {
    final TableDefinition table;
    private final Database database;
    private final List<ScanCounts> allCounts = new ArrayList<>();
    private @Nullable TableScan scan;
    private @Nullable ScanReport report;
    private volatile @Nullable Refusal refusal;

    TableTrial(Database database, TableDefinition table) {
        this.database = database;
        this.table = table;
        TableDefinition readable = table.restrictedTo(partition -> partition.refusal() == null);
        attempt(() -> scan = database.plan(readable, columns(table), new Discard()));
    }

    List<BlockRange> ranges() {
        return scan == null ? List.of() : scan.ranges();
    }

    /** The SCN that its rows are of, or the highest there is. */
    long scn() {
        return scan == null ? Long.MAX_VALUE : scan.checkpoint().scn();
    }

    TableReader newReader() {
        return Objects.requireNonNull(scan).reader(database.source(), batch -> {});
    }

    /** Does a part of the reading, unless the table has been refused. */
    void attempt(Runnable job) {
        try {
            if (refusal == null) {
                job.run();
            }
        } catch (Refusal e) {
            e.throwIfOfEnvironment();

            refusal = e;
        }
    }

    synchronized void add(ScanCounts counts) {
        allCounts.add(counts);
    }

    /** Once all its ranges have been read: what is missing or damaged, or null. */
    synchronized @Nullable Refusal fault() {
        attempt(() -> report = Objects.requireNonNull(scan).conclude(allCounts));
        Refusal found = refusal;
        return found != null && DatabaseCheck.isFault(found) ? found : null;
    }

    /** After {@link #fault}: whether its committed rows may need blocks that the stored ones did not lead to. */
    synchronized boolean mayNeedMore() {
        return report != null
                && !report.exact()
                && (!report.losses().isEmpty()
                        || table.columns().stream()
                                .map(ColumnDefinition::stored)
                                .anyMatch(stored -> stored != null && leadsElsewhere(stored)));
    }

    /** The LOBs, and the last stored column, which lies in a row's last piece. Other values are not decoded. */
    private static List<Column> columns(TableDefinition table) {
        int last = table.columns().stream()
                .map(ColumnDefinition::stored)
                .filter(Objects::nonNull)
                .mapToInt(StoredColumn::position)
                .max()
                .orElse(0);
        List<Column> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            StoredColumn stored = column.stored();
            if (stored != null && (leadsElsewhere(stored) || stored.position() == last)) {
                ColumnType type =
                        LobSink.takes(column.type()) ? ColumnType.Simple.STRING : TypeMapping.of(column.type(), null);
                // Binary XML needs no decoder to show that its LOB is whole.
                OracleType read = stored.xml() == null ? column.type() : OracleType.of(OracleType.Kind.BLOB);
                columns.add(new Column(column.name(), read, type));
            }
        }
        return columns;
    }

    private static boolean leadsElsewhere(StoredColumn column) {
        return column.lob() || column.object() != null;
    }

    /** LOBs of any length pass through it. */
    private record Discard() implements LobSink {
        @Override
        public OutputStream create(String path) {
            return OutputStream.nullOutputStream();
        }

        @Override
        public void delete(String path) {}
    }
}
