package io.github.unrman.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.index.Transactions;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.redo.replay.DataReplay;
import io.github.unrman.redo.replay.ReplayContext;
import io.github.unrman.redo.replay.SlotReplay;
import io.github.unrman.redo.replay.UndoReplay;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings single blocks of a backup up to an SCN. It is safe for many threads.
 *
 * @param keepsLater whether a block that was copied after the SCN is given as it is, instead of refused
 */
record BlockRecovery(
        BlockSource backup,
        LogCatalog logs,
        RedoIndex index,
        long target,
        boolean keepsLater,
        ArraySampler arraySampler) {

    static long key(Datafile file, long number) {
        return IndexKeys.block(file.number(), file.header().rdba(number));
    }

    /** Those that the backup's copy may lack, as {@link RedoIndex#changes} gives them. */
    BlockChanges changes(Datafile stored, long number) {
        return index.changes(key(stored, number), stored.header().checkpoint().scn(), target);
    }

    /**
     * Recovers a block. Space metadata stays as it is stored, unless it was made anew: then it is absent.
     *
     * @param copy asked for the backup's copy, unless the logs make the block anew
     */
    @Nullable
    Block recover(Datafile stored, long number, Supplier<@Nullable Block> copy) {
        long key = key(stored, number);
        long checkpoint = stored.header().checkpoint().scn();
        BlockChanges changes = changes(stored, number);
        int made = changes.lastNew();
        Block block = made < 0 ? copyUnlessRenewed(copy, key, checkpoint) : null;
        if (block != null) {
            int type = CacheHeader.type(block);
            if (type == BlockType.UNDO_SEGMENT_HEADER || type == BlockType.ROLLBACK_SEGMENT_HEADER) {
                return recoverSlots(stored, number, block);
            }
            // Undo tells when each transaction ended and proves each record, so a later copy of it serves too.
            if (type != BlockType.UNDO && !keepsLater) {
                requireNotLater(stored, number, block);
            }
        }
        Integer owner = block != null ? ownerOf(block) : made >= 0 ? ownerAfter(changes.change(made)) : null;
        if (owner != null) {
            changes = index.dataChanges(owner, key, checkpoint, target);
        } else {
            changes = index.undoChanges(key, checkpoint, target);
        }
        made = changes.lastNew();
        block = made < 0 ? block : null;
        int next = block == null || changes.size() == 0 ? Math.max(made, 0) : changes.countUpTo(BlockVersion.of(block));
        if (next == changes.size() || (block != null && CacheHeader.isEncrypted(block))) {
            return block;
        }
        try {
            RedoRecord first = changes.change(next);
            if (first.isOnUndo()) {
                UndoReplay replay = new UndoReplay(block);
                for (; next < changes.size(); next++) {
                    replay.apply(changes.change(next));
                }
                return replay.block(changes.versionAfter(next - 1));
            }
            if (first.blockClass() != RedoRecord.DATA_CLASS || (block == null && made < 0)) {
                return block;
            }
            ReplayContext context = new ReplayContext(backup, index, stored.number(), target, arraySampler);
            DataReplay replay = block == null ? DataReplay.from(first, context) : DataReplay.from(block, context);
            for (next += block == null ? 1 : 0; next < changes.size(); next++) {
                replay.apply(changes.change(next));
            }
            return replay.block();
        } catch (MalformedBlock e) {
            throw changes.refusal(Math.min(next, changes.size() - 1), stored.describe(number), e.getMessage());
        }
    }

    /** Whether the logs make an undo block anew is costly to find out, so that is asked only if its copy is damaged. */
    private @Nullable Block copyUnlessRenewed(Supplier<@Nullable Block> copy, long key, long checkpoint) {
        try {
            return copy.get();
        } catch (DamagedBlock e) {
            if (index.undoChanges(key, checkpoint, target).lastNew() < 0) {
                throw e;
            }
            return null;
        }
    }

    /** The data object of a data block, or null for any other. */
    private static @Nullable Integer ownerOf(Block block) {
        if (CacheHeader.type(block) == BlockType.DATA) {
            return TransactionHeader.dataObjectId(block);
        }
        LobPage page = LobPage.ofBasicFile(block);
        return page == null ? null : page.dataObjectId();
    }

    private static @Nullable Integer ownerAfter(RedoRecord making) {
        return making.blockClass() == RedoRecord.DATA_CLASS ? making.dataObjectId() : null;
    }

    private Block recoverSlots(Datafile stored, long number, Block header) {
        long slots = index.slotsIn(key(stored, number));
        if (slots < 0) {
            return header;
        }
        Transactions transactions = index.transactions();
        transactions.requireUnderstood(slots, CacheHeader.scn(header) + 1, target);
        try {
            return SlotReplay.apply(
                    header,
                    transactions.latest(slots, target),
                    transactions.inDoubt(slots, CacheHeader.scn(header) + 1, target));
        } catch (MalformedBlock e) {
            throw new DamagedBlock(String.valueOf(e.getMessage()));
        }
    }

    private void requireNotLater(Datafile stored, long number, Block block) {
        if (CacheHeader.scn(block) > target) {
            logs.requireReach(target, CacheHeader.scn(block));
            throw Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    stored.describe(number) + " was copied at SCN " + CacheHeader.scn(block) + ", and redo"
                            + " cannot take it back to SCN " + target,
                    Remedy.other("Ask for a later moment"),
                    Remedy.ADD_OLDER_BACKUP);
        }
    }
}
