package io.github.unrman.decoder.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Decryption;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The plan for reading some columns of a table. Its splits may be read on any thread, or in another process. */
public final class TableScan implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TableDefinition table;
    private final ColumnPlan columns;
    private final RowScan rows;
    private final transient @Nullable SlotFilter filter;

    TableScan(ColumnPlan columns, RowScan rows) {
        this(columns, rows, null);
    }

    private TableScan(ColumnPlan columns, RowScan rows, @Nullable SlotFilter filter) {
        this.filter = filter;
        this.columns = columns;
        this.rows = rows;
        table = columns.table();
    }

    /** The blocks to ask {@link BlockSource#splits} for. */
    public List<BlockRange> ranges() {
        return rows.ranges();
    }

    public long bytes() {
        return rows.bytes();
    }

    /** The moment that the rows will be of. */
    public Checkpoint checkpoint() {
        return rows.moment();
    }

    /** The same scan at another moment, if that is earlier. The tables of a batch are all read at the earliest. */
    public TableScan noLaterThan(Checkpoint moment) {
        return moment.scn() < rows.moment().scn() ? new TableScan(columns, rows.at(moment)) : this;
    }

    /** The same scan at the checkpoint of its own files, for a definition that is borrowed from an older backup. */
    public TableScan atOwnCheckpoint(Checkpoint ifEmpty) {
        Checkpoint own = Stream.concat(Stream.of(rows), columns.nested().rows())
                .flatMap(scan -> scan.scanned().stream())
                .map(claim -> claim.file().header().checkpoint())
                .min(Comparator.comparingLong(Checkpoint::scn))
                .orElse(ifEmpty);
        return new TableScan(columns, rows.at(own));
    }

    /** Scans of about this many bytes each, which together give the same rows. Each concludes on its own blocks. */
    public List<TableScan> shares(long bytes) {
        return rows.shares(bytes).stream()
                .map(share -> new TableScan(columns, share))
                .toList();
    }

    /** The same scan, but for the rows that start in some blocks. */
    public TableScan without(BlockSet blocks) {
        return new TableScan(columns, rows.without(blocks));
    }

    /** The same, and but for the rows that a filter takes out of the rest. It can only be read, and in this process. */
    public TableScan without(BlockSet blocks, SlotFilter others) {
        return new TableScan(columns, rows.without(blocks), others);
    }

    /** A scan for each range that holds any of its blocks, where every datafile is cut at the multiples of a size. */
    public Map<BlockRange, TableScan> byRange(long bytes) {
        Map<BlockRange, TableScan> scans = new LinkedHashMap<>();
        rows.byRange(bytes).forEach((range, share) -> scans.put(range, new TableScan(columns, share)));
        return scans;
    }

    /** A number that changes with the blocks that it reads, and with the segments that claim them. */
    public long claimsDigest() {
        return rows.claimsDigest();
    }

    /** The same blocks and moment, for some of its columns, or for other types of them. */
    public TableScan of(List<Column> others) {
        return new TableScan(columns.of(others), rows);
    }

    /** Once it has been read: whether any of its columns or blocks were stored encrypted. */
    public boolean hasDecrypted(BlockSource blocks) {
        Decryption wallets = blocks.decryption();
        return wallets != null
                && (columns.stored().stream().anyMatch(column -> column.key() != null)
                        || table.segments()
                                .flatMap(segment -> segment.tablespace().files().stream())
                                .anyMatch(wallets::hasDecrypted));
    }

    ColumnPlan columns() {
        return columns;
    }

    RowScan rows() {
        return rows;
    }

    public TableReader reader(SegmentSource source, Consumer<ColumnBatch> consumer) {
        return new TableReader(
                table.name(),
                new RowScanner(rows, source.blocks(), List.of(columns.request(source, rows, consumer)), filter));
    }

    /**
     * Checks, over the counts of all splits, that nothing is missing and that the rows are of one moment.
     *
     * @throws Refusal if not, unless the options ask for such rows
     */
    public ScanReport conclude(List<ScanCounts> splits) {
        return conclude(ScanAudit.of(rows, splits));
    }

    /** Ends a scan that was stopped on purpose. The blocks that it did not reach are not missed. */
    public ScanReport concludeEarly(List<ScanCounts> splits) {
        return conclude(ScanAudit.ofPart(rows, splits));
    }

    private ScanReport conclude(ScanAudit audit) {
        try {
            return audit.conclude(
                    doubts(audit.widest()),
                    table.origin() == null ? List.of() : table.origin().losses());
        } catch (Refusal e) {
            throw e.about(table.name().toString());
        }
    }

    private List<String> doubts(int widestRow) {
        List<String> doubts = new ArrayList<>();
        DefinitionOrigin origin = table.origin();
        boolean newerHeader = rows.parts().stream()
                .anyMatch(part -> part.map().headerScn() > rows.moment().scn());
        String definitionDoubt = origin == null
                ? null
                : origin.doubtAt(rows.moment(), widestRow >= table.layout().width(), newerHeader);
        if (definitionDoubt != null) {
            doubts.add(definitionDoubt);
        }
        // A shrink after the moment would have taken blocks out of the map.
        boolean mayShrink = origin == null || origin.rowsMayMove();
        if (mayShrink && newerHeader) {
            doubts.add("its segment header is newer than that SCN");
        }

        return doubts;
    }
}
