package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.UndoBlock;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.redo.index.BlockChanges;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds records to an undo block. Each change gives its record's whole address, and whoever reads a record proves it by
 * that, so a block that the backup left out still gets the records that the logs hold.
 */
public final class UndoReplay {
    private final List<Block> records = new ArrayList<>();
    private int sequence = -1;

    public UndoReplay(@Nullable Block stored) {
        if (stored != null && CacheHeader.type(stored) == BlockType.UNDO) {
            UndoBlock block = UndoBlock.read(stored);
            sequence = block.sequence();
            for (int number = 1; number <= block.recordCount(); number++) {
                records.add(block.recordBytes(number));
            }
        }
    }

    /** A stored block, if there is one, after those of some changes that it lacks. */
    static UndoReplay of(@Nullable Block stored, BlockChanges changes) {
        UndoReplay replay = new UndoReplay(stored);
        int first = stored == null ? 0 : changes.countUpTo(BlockVersion.of(stored));
        for (int next = Math.max(0, changes.lastNew() < 0 ? first : changes.lastNew()); next < changes.size(); next++) {
            replay.apply(changes.change(next));
        }
        return replay;
    }

    @Nullable
    UndoRecord record(Uba uba) {
        Block bytes = uba.sequence() == sequence && uba.record() >= 1 && uba.record() <= records.size()
                ? records.get(uba.record() - 1)
                : null;
        return bytes == null || bytes.size() == 0 ? null : new UndoRecord(Fields.read(bytes, 0));
    }

    public void apply(RedoRecord change) {
        DataReplay.requireClear(change);
        switch (change.operation()) {
            case Operation.ADD_UNDO -> add(new UndoAddition(change.fields()), change.isNew());
            case Operation.UNDO_APPLIED, Operation.REWRITE_SPACE_UNDO -> {}
            default -> {
                if (!Operation.marksSlot(change.operation())) {
                    throw new MalformedBlock("the operation is not understood");
                }
            }
        }
    }

    /** The undo block as it now is, or null if it has no records. */
    public @Nullable Block block(long version) {
        if (records.isEmpty()) {
            return null;
        }
        int size = UndoBlock.INDEX
                + 2 * (records.size() + 1)
                + records.stream().mapToInt(Block::size).sum();
        Expect.that(size <= 0xFFFF, "its records outgrow any block", size);
        ByteBuffer block = records.get(0).allocate(size);
        block.put(CacheHeader.TYPE, (byte) BlockType.UNDO).putShort(UndoBlock.SEQUENCE, (short) sequence);
        block.put(UndoBlock.RECORD_COUNT, (byte) records.size());
        block.position(UndoBlock.INDEX).putShort((short) (size - CacheHeader.SIZE));
        int at = size;
        for (Block record : records) {
            at -= record.size();
            block.put(at, record.data(), record.offset(), record.size()).putShort((short) (at - CacheHeader.SIZE));
        }
        return PackedBlock.stamp(block, version);
    }

    private void add(UndoAddition addition, boolean isNew) {
        Uba uba = addition.uba(0);
        Expect.that(uba.record() > 0, "it adds a record with no number", 0);
        if (isNew || uba.sequence() != sequence) {
            records.clear();
            sequence = uba.sequence();
        }
        Block record = Fields.write(addition.record().fields());
        while (records.size() < uba.record()) {
            records.add(record.slice(0, 0));
        }
        records.set(uba.record() - 1, record);
    }
}
