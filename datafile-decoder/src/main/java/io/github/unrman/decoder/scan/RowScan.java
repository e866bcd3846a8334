package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.transaction.UndoCatalog;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The blocks to read for the rows of some segments, and the moment to read them at. */
public final class RowScan implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<ScanPart> parts;
    private final @Nullable TableDefinition table;
    private final ClaimIndex claims;
    private final Checkpoint moment;
    private final @Nullable UndoCatalog undo;
    private final ReadOptions options;

    /**
     * Plans a scan.
     *
     * @param table its column types, where they are known, help to read compressed blocks
     */
    public RowScan(
            List<ScanPart> parts,
            @Nullable TableDefinition table,
            Checkpoint moment,
            @Nullable UndoCatalog undo,
            ReadOptions options) {
        this.undo = undo;
        this.parts = List.copyOf(parts);
        this.table = table;
        this.moment = moment;
        this.options = options;
        claims = new ClaimIndex(parts.stream().map(ScanPart::map).toList());
    }

    public List<BlockRange> ranges() {
        return claims.ranges();
    }

    public long bytes() {
        return claims.entries().stream()
                .mapToLong(entry ->
                        entry.claim().count() * entry.claim().file().header().blockSize())
                .sum();
    }

    List<ScanPart> parts() {
        return parts;
    }

    @Nullable
    TableDefinition table() {
        return table;
    }

    ClaimIndex claims() {
        return claims;
    }

    Checkpoint moment() {
        return moment;
    }

    @Nullable
    UndoCatalog undo() {
        return undo;
    }

    /** The same scan at an earlier moment. */
    RowScan at(Checkpoint earlier) {
        return new RowScan(parts, table, earlier, undo, options);
    }

    ReadOptions options() {
        return options;
    }

    /**
     * Runs the whole scan on this thread.
     *
     * @param observer sees each block before its rows are passed on
     */
    public ScanTally run(BlockSource blocks, List<RowRequest> requests, Consumer<Block> observer) {
        RowScanner scanner = new RowScanner(this, blocks, requests);
        BlockVisitor observed = new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                observer.accept(block);
                scanner.block(file, number, block);
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                scanner.damaged(file, number, defect);
            }
        };
        blocks.splits(ranges(), Long.MAX_VALUE).forEach(split -> blocks.scan(split, observed));
        return scanner.finish();
    }
}
