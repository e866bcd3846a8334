package io.github.unrman.decoder.scan;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.row.RowShape;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/** The plan for reading some columns of a table. Its splits may be read on any thread, or in another process. */
public final class TableScan implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TableDefinition table;
    private final List<Column> columns;
    private final List<StoredColumn> stored;
    private final RowScan rows;

    TableScan(TableDefinition table, List<Column> columns, List<StoredColumn> stored, RowScan rows) {
        this.table = table;
        this.columns = List.copyOf(columns);
        this.stored = List.copyOf(stored);
        this.rows = rows;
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

    public TableReader reader(BlockSource blocks, Consumer<ColumnBatch> consumer) {
        BitSet wanted = new BitSet();
        stored.forEach(column -> wanted.set(column.position()));
        RowLayout layout = table.layout();
        RowShape shape = new RowShape(layout.table(), layout.keyColumns(), layout.width(), wanted);
        DefinitionOrigin origin = table.origin();
        BatchDecoder decoder = new BatchDecoder(columns, stored, origin == null ? null : origin.timeZone(), consumer);
        RowScanner scanner = new RowScanner(rows, blocks, List.of(new RowRequest(shape, List.of(), decoder)));
        return new TableReader(table.name(), scanner);
    }

    /**
     * Checks, over the tallies of all splits, that nothing is missing and that the rows are of one moment.
     *
     * @throws Refusal if not, unless the options ask for such rows
     */
    public ScanReport conclude(List<ScanTally> tallies) {
        return conclude(ScanAudit.of(rows, tallies));
    }

    /** Ends a scan that was stopped on purpose. The blocks that it did not reach are not missed. */
    public ScanReport concludeEarly(List<ScanTally> tallies) {
        return conclude(ScanAudit.ofPart(rows, tallies));
    }

    private ScanReport conclude(ScanAudit audit) {
        try {
            return audit.conclude(doubts(), List.of());
        } catch (Refusal e) {
            throw e.about(table.name().toString());
        }
    }

    private List<String> doubts() {
        List<String> doubts = new ArrayList<>();
        DefinitionOrigin origin = table.origin();
        String definitionDoubt = origin == null ? null : origin.doubtAt(rows.moment());
        if (definitionDoubt != null) {
            doubts.add(definitionDoubt);
        }
        // A shrink after the moment would have taken blocks out of the map.
        if (rows.maps().stream().anyMatch(map -> map.headerScn() > rows.moment().scn())) {
            doubts.add("its segment header is newer than that SCN");
        }
        return doubts;
    }
}
