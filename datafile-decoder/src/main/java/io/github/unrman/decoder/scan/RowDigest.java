package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.lob.LobLocator;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.object.ObjectStep;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.RowStep;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.ByteWords;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sums up the committed rows of a scan from their stored bytes, after chains, defaults, LOBs and rollback have been
 * applied. The sum is the same in any order of blocks. A NULL adds nothing, so neither does a column that was added
 * empty. It serves one thread.
 */
public final class RowDigest implements BlockVisitor {
    private static final long GOLDEN = 0x9E3779B97F4A7C15L;
    private static final int PAIR = 2 * Long.BYTES;

    /** The pair of words that starts N bytes before the middle masks the first N bytes of a pair. */
    private static final byte[] PAIR_MASKS = HexFormat.of().parseHex("ff".repeat(PAIR) + "00".repeat(PAIR));

    /** Of one split. */
    public record Sum(long digest, Standing standing, ScanCounts counts) {}

    private final TableReader reader;
    private final UnchangedBlocks judge;
    private final List<StoredColumn> columns;
    private final long[] keys;
    private long[] rowSeeds = {};
    private long digest;
    /** A nested table changes with no change to the block of its row. */
    private final Standing best;

    private Standing standing;

    /**
     * Makes one.
     *
     * @param keys for each column, what tells its values from the same bytes in another
     * @param rows takes the decoded rows, or is null if nothing is to be decoded
     */
    public RowDigest(TableScan scan, SegmentSource source, long[] keys, @Nullable Consumer<ColumnBatch> rows) {
        this.keys = keys;
        columns = scan.columns().stored();
        best = columns.stream().flatMap(StoredColumn::storageTables).findAny().isEmpty()
                ? Standing.SETTLED
                : Standing.OPEN;
        standing = best;
        judge = new UnchangedBlocks(scan, source.blocks(), scan);
        RowRequest plain = scan.columns().request(source, scan.rows(), rows == null ? batch -> {} : rows);
        // These come first, since the LOBs' own steps replace the locators.
        List<RowStep> steps = new ArrayList<>();
        columns.stream()
                .flatMap(StoredColumn::columns)
                .filter(StoredColumn::lob)
                .forEach(column -> steps.add((cells, segment) -> noteLocator(cells, column.position())));
        steps.addAll(plain.steps());
        Consumer<Cells> sum = this::add;
        RowRequest summed = new RowRequest(plain.shape(), steps, rows == null ? sum : sum.andThen(plain.consumer()));
        reader = scan.reader(source.blocks(), summed);
    }

    /** Folds a word into a digest. It is one-to-one in each, so a single changed word always shows. */
    public static long mix(long digest, long word) {
        long mixed = (digest ^ word) * GOLDEN;
        mixed = (mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L;
        return mixed ^ mixed >>> 32;
    }

    @Override
    public void block(Datafile file, long number, Block block) {
        reader.block(file, number, block);
        if (standing != Standing.OPEN && CacheHeader.type(block) == BlockType.DATA) {
            standing = standing.or(judge.standing(file, number, block));
        }
    }

    @Override
    public void damaged(Datafile file, long number, String defect) {
        reader.damaged(file, number, defect);
    }

    /** Ends a split; the next starts from nothing. */
    public Sum finish() {
        ScanCounts counts = reader.finish();
        Sum sum = new Sum(digest, standing, counts);
        digest = 0;
        standing = best;
        return sum;
    }

    private void noteLocator(Cells cells, int position) {
        long span = cells.column(position)[cells.rows()];
        if (standing != Standing.OPEN
                && Span.length(span) > 0
                && !ObjectStep.isImage(cells.data(), span)
                && !LobLocator.of(cells.data(), Span.offset(span), Span.length(span))
                        .isInRow()) {
            standing = Standing.OPEN;
        }
    }

    private void add(Cells cells) {
        rowSeeds = rowSeeds.length < cells.rows() ? new long[cells.capacity()] : rowSeeds;
        long sum = 0;
        for (int row = 0; row < cells.rows(); row++) {
            rowSeeds[row] = mix(mix(1, cells.dataObjectIds()[row]), cells.addresses()[row]);
            sum += rowSeeds[row];
        }
        for (int i = 0; i < keys.length; i++) {
            sum += ofColumn(cells, cells.column(columns.get(i).position()), keys[i]);
        }
        for (Cells.Unreadable value : cells.unreadable()) {
            sum += mix(rowSeeds[value.row()], value.position());
        }
        digest += sum;
    }

    /** Each pair of words is summed under a seed of its own, so no step waits for another, and a short value takes one. */
    private long ofColumn(Cells cells, long[] spans, long key) {
        byte[] data = cells.data();
        long sum = 0;
        for (int row = 0; row < cells.rows(); row++) {
            int left = Span.length(spans[row]);
            if (left >= 0) {
                int at = Span.offset(spans[row]);
                long seed = rowSeeds[row] + key * (2L * left + 1);
                for (; left > PAIR; left -= PAIR, at += PAIR, seed += GOLDEN) {
                    sum += ofPair(seed, ByteWords.get(data, at), ByteWords.get(data, at + Long.BYTES));
                }
                // The buffer has room past its last value.
                sum += ofPair(
                        seed,
                        ByteWords.get(data, at) & ByteWords.get(PAIR_MASKS, PAIR - left),
                        ByteWords.get(data, at + Long.BYTES) & ByteWords.get(PAIR_MASKS, PAIR - left + Long.BYTES));
            }
        }
        return sum;
    }

    /** The halves of a 128-bit product, folded, as in XXH3. */
    private static long ofPair(long seed, long first, long second) {
        long one = first ^ seed;
        long other = second ^ (seed * GOLDEN);
        return (one * other) ^ Math.multiplyHigh(one, other);
    }
}
