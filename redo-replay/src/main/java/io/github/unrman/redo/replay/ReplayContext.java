package io.github.unrman.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.LeafDirectory.Share;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Uba;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.ArraySamples;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.index.Transactions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the backup and the logs know about the surroundings of a block in some file.
 *
 * @param until the SCN by which a transaction must have ended to count, or {@link Scn#NONE} if all count
 */
public record ReplayContext(
        BlockSource backup, RedoIndex index, int file, long until, Supplier<ArraySamples> arraySamples) {
    private static final int NEIGHBOURS = 64;

    public ReplayContext(BlockSource backup, RedoIndex index, int file, long until) {
        this(backup, index, file, until, () -> ArraySamples.NONE);
    }

    /** What became of a transaction that made a change, by the moment. */
    DataReplay.Outcome outcome(Xid xid, RedoRecord change) {
        if (until == Scn.NONE) {
            return DataReplay.Outcome.COMMITTED;
        }
        Transactions.Event end = index.transactions().end(file, xid, change.scn(), until);
        return end == null
                ? DataReplay.Outcome.OPEN
                : end.isCommit() ? DataReplay.Outcome.COMMITTED : DataReplay.Outcome.ROLLED_BACK;
    }

    /** An undo record as it was at a rollback, which also changed this undo file. Null if it is not at hand. */
    @Nullable
    UndoRecord undoRecord(Uba uba, int undoFile, long scn) {
        for (Datafile undo : filesBeside(undoFile, uba.rdba())) {
            BlockChanges changes = index.undoChanges(
                    IndexKeys.block(undo.number(), uba.rdba()),
                    undo.header().checkpoint().scn(),
                    scn);
            UndoRecord record =
                    UndoReplay.of(backup.readIfSound(undo, uba.rdba()), changes).record(uba);
            if (record != null) {
                return record;
            }
        }
        return null;
    }

    /** What the numbers beside a leaf's prefixes can mean, by it and by its neighbours in the backup. */
    Set<Share> prefixShares(IndexBlock leaf) {
        Set<Share> shares = EnumSet.allOf(Share.class);
        int dataObjectId = TransactionHeader.dataObjectId(leaf.block());
        Deque<IndexBlock> near = new ArrayDeque<>(leaf.isPrefixed() ? List.of(leaf) : List.of());
        Set<Integer> seen = new HashSet<>(Set.of(0));
        while (!near.isEmpty() && shares.size() > 1 && seen.size() < NEIGHBOURS) {
            IndexBlock next = near.remove();
            if (next.isPrefixed()) {
                LeafDirectory.narrow(shares, next);
            }
            for (int rdba : new int[] {next.nextLeaf(), next.previousLeaf()}) {
                for (Datafile each : seen.add(rdba) ? filesBeside(file, rdba) : List.<Datafile>of()) {
                    Block block = backup.readIfSound(each, rdba);
                    IndexBlock found =
                            block != null && TransactionHeader.isOf(TransactionHeader.INDEX, dataObjectId, block)
                                    ? IndexBlock.find(block)
                                    : null;
                    if (found != null && found.level() == 0) {
                        near.add(found);
                    }
                }
            }
        }
        return shares;
    }

    /** Whether an address in the block's tablespace is of a data object. It tells how rows are laid out. */
    boolean holdsBlockOf(int dataObjectId, int rdba) {
        return index.madeFor(dataObjectId, IndexKeys.block(file, rdba))
                || filesBeside(file, rdba).stream().anyMatch(each -> {
                    Block block = backup.readIfSound(each, rdba);
                    return index.madeFor(dataObjectId, IndexKeys.block(each.number(), rdba))
                            || (block != null
                                    && CacheHeader.type(block) == BlockType.DATA
                                    && TransactionHeader.dataObjectId(block) == dataObjectId);
                });
    }

    /** The files that may hold an address in the tablespace of another. */
    private List<Datafile> filesBeside(int other, int rdba) {
        List<String> tablespace = backup.datafiles().stream()
                .filter(each -> each.number() == other)
                .map(each -> each.header().tablespaceName())
                .toList();
        return backup.datafiles().stream()
                .filter(each -> tablespace.contains(each.header().tablespaceName())
                        && each.header().holds(rdba)
                        && index.containers().mayBeOne(other, each.number()))
                .toList();
    }
}
