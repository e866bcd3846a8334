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

/**
 * The plan for reading some columns of a table. Its splits may be read on any thread, or in another process.
 *
 * @param filter it stays with every scan that is made from this one, and keeps them in this process
 * @param columnsConfirmed whether a row has been seen to store the last column, perhaps outside these blocks
 */
public record TableScan(
        ColumnPlan columns, RowScan rows, @Nullable SlotFilter filter, boolean columnsConfirmed)
        implements Serializable {
    TableScan(ColumnPlan columns, RowScan rows) {
        this(columns, rows, null, false);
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
        return moment.scn() < rows.moment().scn() ? with(rows.at(moment)) : this;
    }

    /** The same scan at the checkpoint of its own files, for a definition that is borrowed from an older backup. */
    public TableScan atOwnCheckpoint(Checkpoint ifEmpty) {
        Checkpoint own = Stream.concat(Stream.of(rows), columns.nested().rows())
                .flatMap(scan -> scan.scanned().stream())
                .map(claim -> claim.file().header().checkpoint())
                .min(Comparator.comparingLong(Checkpoint::scn))
                .orElse(ifEmpty);
        return with(rows.at(own));
    }

    /**
     * Scans of about this many bytes each, which together give the same rows. Each concludes on its own blocks.
     *
     * @param check reads and concludes this scan. It is run where only some row, of any share, can confirm the columns
     */
    public List<TableScan> shares(long bytes, Runnable check) {
        List<RowScan> shares = rows.shares(bytes);
        // A read as stored passes the check with no such row.
        boolean needsRow = shares.size() > 1
                && !rows.options().asStored()
                && !doubts(false).equals(doubts(true));
        if (needsRow) {
            check.run();
        }
        return shares.stream()
                .map(share -> new TableScan(columns, share, filter, columnsConfirmed || needsRow))
                .toList();
    }

    /** The same scan, but for the rows that start in some blocks. */
    public TableScan without(BlockSet blocks) {
        return with(rows.without(blocks));
    }

    /** The same scan, but for the rows that a filter takes out. The filter takes the place of any other. */
    public TableScan filteredBy(SlotFilter others) {
        return new TableScan(columns, rows, others, columnsConfirmed);
    }

    /** A scan for each range that holds any of its blocks, where every datafile is cut at the multiples of a size. */
    public Map<BlockRange, TableScan> byRange(long bytes) {
        Map<BlockRange, TableScan> scans = new LinkedHashMap<>();
        rows.byRange(bytes).forEach((range, share) -> scans.put(range, with(share)));
        return scans;
    }

    /** A number that changes with the blocks that it reads, and with the segments that claim them. */
    public long claimsDigest() {
        return rows.claimsDigest();
    }

    /** The same blocks and moment, for some of its columns, or for other types of them. */
    public TableScan of(List<Column> others) {
        return new TableScan(columns.of(others), rows, filter, columnsConfirmed);
    }

    /** Once it has been read: whether any of its columns or blocks were stored encrypted. */
    public boolean hasDecrypted(BlockSource blocks) {
        Decryption wallets = blocks.decryption();
        return wallets != null
                && (columns.stored().stream().anyMatch(column -> column.key() != null)
                        || columns.table()
                                .segments()
                                .flatMap(segment -> segment.tablespace().files().stream())
                                .anyMatch(wallets::hasDecrypted));
    }

    public TableReader reader(SegmentSource source, Consumer<ColumnBatch> consumer) {
        return reader(source.blocks(), columns.request(source, rows, consumer));
    }

    TableReader reader(BlockSource blocks, RowRequest request) {
        return new TableReader(columns.table().name(), new RowScanner(rows, blocks, List.of(request), filter));
    }

    /**
     * Checks, over the counts of all splits, that nothing is missing and that the rows are of one moment.
     *
     * @throws Refusal if not, unless the options ask for such rows
     */
    public ScanReport conclude(List<ScanCounts> splits) {
        ScanAudit audit = ScanAudit.of(rows, splits);
        TableDefinition table = columns.table();
        try {
            return audit.conclude(
                    doubts(columnsConfirmed || audit.widest() >= table.layout().width()),
                    table.origin() == null ? List.of() : table.origin().losses());
        } catch (Refusal e) {
            throw e.about(table.name().toString());
        }
    }

    /** Ends a scan that was stopped on purpose. The blocks that it did not reach are not missed. */
    public ScanReport concludeEarly(List<ScanCounts> splits) {
        return with(rows.only(List.of())).conclude(splits);
    }

    private TableScan with(RowScan others) {
        return new TableScan(columns, others, filter, columnsConfirmed);
    }

    private List<String> doubts(boolean lastColumnStored) {
        List<String> doubts = new ArrayList<>();
        DefinitionOrigin origin = columns.table().origin();
        boolean newerHeader = rows.parts().stream()
                .anyMatch(part -> part.map().headerScn() > rows.moment().scn());
        String definitionDoubt = origin == null ? null : origin.doubtAt(rows.moment(), lastColumnStored, newerHeader);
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
