package io.github.unrman.testdata.history.undo;

import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.space.ExtentMap;
import io.github.unrman.testdata.history.space.FileSpace;
import io.github.unrman.testdata.history.space.Run;
import io.github.unrman.testdata.storage.RollbackSegment;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** An undo segment: a ring of extents that grows when the next one is still needed. */
public final class UndoSegment {
    private static final int SMALL_EXTENTS = 16;

    private final int number;
    private final FileSpace files;
    private final Block header;
    private final boolean reusesBlocks;
    private final List<Run> ring;
    private final List<UndoTrail> trails = new ArrayList<>();
    private int extent;
    private int nextAddress;
    private int sequence;
    private @Nullable Block pooled;

    /** Takes over a segment whose header is written. */
    public UndoSegment(int number, FileSpace files, Block header, boolean reusesBlocks) {
        this.number = number;
        this.files = files;
        this.header = header;
        this.reusesBlocks = reusesBlocks;
        ring = new ArrayList<>(new ExtentMap(header.bytes()).extents());
        nextAddress = ring.get(0).address();
        sequence = 130 + 17 * number;
    }

    /** Makes an automatic undo segment of two extents. */
    public static UndoSegment create(
            Journal journal, int number, FileSpace files, boolean reusesBlocks, SplittableRandom random) {
        Run first = files.allocate(journal, 8);
        List<Run> extents = List.of(new Run(first.address() + 1, 7), files.allocate(journal, 8));
        Block header = files.block(first.address());
        long layout = random.nextLong();
        long scn = journal.clock().scn();
        header.change(scn, 1, RollbackSegment.AUTOMATIC_HEADER, bytes -> {
            RollbackSegment.formatAutomatic(
                    bytes.format(), bytes.buffer(), slot -> 700 + slot % 3, scn, new SplittableRandom(layout));
            bytes.u32(56, 7, first.address() + 1).u32(104, 0x40000000);
            new ExtentMap(bytes).setExtents(extents);
        });
        return new UndoSegment(number, files, header, reusesBlocks);
    }

    public int number() {
        return number;
    }

    public Block header() {
        return header;
    }

    public TransactionTable table() {
        return new TransactionTable(header.bytes());
    }

    /** The undo blocks of the transactions that had not ended by this SCN. */
    public List<Block> neededAfter(long scn) {
        return trails.stream()
                .filter(trail -> trail.endScn() > scn)
                .flatMap(trail -> trail.blocks().stream())
                .toList();
    }

    /** Drops what only a backup of an earlier moment needs. */
    public void forgetEnded() {
        trails.removeIf(trail -> trail.endScn() != Long.MAX_VALUE);
    }

    public static boolean isUndoBlock(Bytes block) {
        return block.u8(0) == UndoBlock.TYPE;
    }

    Bytes bytesAt(int address) {
        return files.block(address).bytes();
    }

    Target headerTarget() {
        return Target.undoHeader(header, number);
    }

    Target target(int address) {
        return Target.undoBlock(files.block(address), number);
    }

    /** Notes a new transaction, and gives it the block that an earlier one left room in, if there is one. */
    @Nullable
    Block admit(UndoTrail trail) {
        trails.add(trail);
        Block block = pooled;
        pooled = null;
        return block;
    }

    void pool(Block block) {
        pooled = block;
    }

    /** The first record of the next block in the ring, which the caller must format. */
    Uba advance(Journal journal) {
        if (nextAddress == ring.get(extent).end()) {
            Run next = ring.get((extent + 1) % ring.size());
            boolean wraps = extent + 1 == ring.size();
            if ((wraps && !reusesBlocks)
                    || neededAfter(Long.MAX_VALUE - 1).stream().anyMatch(b -> next.contains(b.address()))) {
                extend(journal);
            } else if (pooled != null && next.contains(pooled.address())) {
                pooled = null;
            }
            extent = (extent + 1) % ring.size();
            nextAddress = ring.get(extent).address();
            sequence++;
        }
        return new Uba(nextAddress++, sequence, 1);
    }

    private void extend(Journal journal) {
        Run added = files.allocate(journal, ring.size() < SMALL_EXTENTS ? 8 : 128);
        ring.add(extent + 1, added);
        List<Run> all = List.copyOf(ring);
        byte[] field = ExtentMap.addition(journal.dialect(), added, extent + 1);
        journal.log(headerTarget().change(14, 4, b -> new ExtentMap(b).setExtents(all), field));
    }
}
