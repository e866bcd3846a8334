package io.github.unrman.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.redo.NewBlock;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.space.Extent;
import io.github.unrman.block.space.HighWaterMark;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.Census;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.decoder.segment.ExtentList;
import io.github.unrman.decoder.segment.IndexSpace;
import io.github.unrman.decoder.segment.SegmentMapper;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.replay.DataReplay;
import java.util.List;
import java.util.Map;

/**
 * Works out a segment's blocks at an SCN without replaying its extent map or bitmaps: they are those that the
 * backup's header claims, and those that the logs format, load or change for it.
 */
final class SegmentGrowth {
    private final BlockSource backup;
    private final SegmentRef segment;
    private final RedoIndex index;
    private final long target;
    private final long checkpoint;
    private final Datafile headerFile;
    private final BlockChanges headerChanges;
    private final BlockSet blocks = new BlockSet();

    /** The segment's files are those of the backup, with their own checkpoints. */
    SegmentGrowth(BlockSource backup, SegmentRef segment, RedoIndex index, long target) {
        this.backup = backup;
        this.segment = segment;
        this.index = index;
        this.target = target;
        headerFile = segment.tablespace().fileOf(segment.headerRdba());
        checkpoint = Recovery.lowestCheckpoint(segment.tablespace().files());
        headerChanges = index.changes(IndexKeys.block(headerFile.number(), segment.headerRdba()), checkpoint, target);
    }

    /** The blocks that an index may have. Its links tell which are in use. */
    IndexSpace indexSpace(List<RedoIndex.Unlogged> unlogged) {
        requireLogged(unlogged);
        IndexSpace stored = isInBackup()
                ? IndexSpace.stored(backup, segment)
                : new IndexSpace(segment.headerRdba() + 1, new BlockSet(), 0);
        index.forEachBlockOf(segment.dataObjectId(), key -> {
            Datafile file = segment.tablespace().find((int) key);
            if (file != null && file.number() == IndexKeys.fileOf(key)) {
                stored.blocks().add(file.number(), file.header().blockNumber((int) key));
            }
        });
        return new IndexSpace(stored.root(), stored.blocks(), 0);
    }

    /** The blocks that hold a table's rows. */
    BlockSet blocks(List<RedoIndex.Unlogged> unlogged) {
        requireLogged(unlogged);
        ExtentList stored = isInBackup() ? ExtentList.read(backup, segment) : null;
        DirectLoads loads = new DirectLoads(index, headerChanges, stored, checkpoint, target);
        if (stored != null) {
            SegmentMapper.mapDespite(backup, segment, this::needsNoBitmap)
                    .claims()
                    .forEach(this::keep);
        }
        if (stored != null && headerChanges.size() > 0) {
            findEarlierLoads(above(stored.header().highMark(), stored), loads);
        }
        index.forEachBlockOf(segment.dataObjectId(), key -> judge(key, loads));
        if (stored == null) {
            return blocks;
        }
        List<BlockRange> unclaimed = above(stored.header().lowMark(), stored);
        if (loads.beganEarly()
                || !loads.isMarkInSight(rdba -> isMadeAnew(segment.tablespace().fileOf(rdba), rdba))) {
            // A parallel load keeps its extents out of the segment until it ends.
            unclaimed = Census.wholeFiles(segment.tablespace().files());
            findEarlierLoads(gapsIn(unclaimed), loads);
        }
        gapsIn(unclaimed).forEach(this::takeChanged);
        return blocks;
    }

    private void requireLogged(List<RedoIndex.Unlogged> unlogged) {
        for (RedoIndex.Unlogged range : unlogged) {
            if (range.mayBeOf(segment.dataObjectId()) && range.scn() > checkpoint && mayHold(range.file())) {
                throw range.refusal();
            }
        }
    }

    /** False if it was made, or truncated, after its header was copied. */
    private boolean isInBackup() {
        int made = headerChanges.lastNew();
        int owner = made < 0 ? 0 : headerChanges.change(made).dataObjectId();
        if (owner != -1 && Integer.compareUnsigned(owner, segment.dataObjectId()) > 0) {
            throw headerChanges.refusal(
                    made,
                    "the segment header",
                    "it gives the segment a data object id that the dictionary does not have yet");
        }
        if (made >= 0
                && headerChanges.scn(made) > headerFile.header().checkpoint().scn()) {
            return false;
        }
        return headerChanges.size() == 0
                || segment.tablespace()
                        .parse(
                                backup,
                                segment.headerRdba(),
                                "the segment header",
                                block -> Integer.compareUnsigned(
                                                SegmentHeader.read(block).dataObjectId(), segment.dataObjectId())
                                        >= 0);
    }

    /** Takes the claimed blocks that the logs do not make anew. */
    private void keep(ClaimedRange claim) {
        BlockSet made = new BlockSet();
        long first = BlockRecovery.key(claim.file(), claim.first());
        index.forEachBlock(first, first + claim.count(), key -> {
            if (isMadeAnew(claim.file(), (int) key)) {
                made.add(claim.file().number(), claim.first() + key - first);
            }
        });
        made.gapsIn(claim.range()).forEach(blocks::add);
    }

    private void judge(long key, DirectLoads loads) {
        BlockChanges changes = index.changes(key, checkpoint, target);
        for (int made = changes.lastNew(), later = -1; made >= 0; later = made, made = changes.lastNewBefore(made)) {
            RedoRecord change = changes.change(made);
            if (change.dataObjectId() != segment.dataObjectId()
                    || change.blockClass() != RedoRecord.DATA_CLASS
                    || !mayHold(change.file())) {
                continue;
            }
            boolean counts;
            try {
                DataReplay.requireClear(change);
                counts = change.operation() != Operation.LOAD
                        || loads.counts(
                                change.file(),
                                NewBlock.loaded(change),
                                change.scn(),
                                later < 0 ? Scn.NONE : changes.scn(later));
            } catch (MalformedBlock e) {
                throw changes.refusal(made, "a block of datafile " + change.file(), e.getMessage());
            }
            if (counts && later < 0) {
                Datafile file = segment.tablespace().fileOf(change.rdba());
                blocks.add(file.number(), file.header().blockNumber(change.rdba()));
            }
        }
    }

    /** A block that was formatted just before the checkpoint, and claimed just after it, shows only by its changes. */
    private void takeChanged(BlockRange range) {
        Datafile file = segment.tablespace().files().stream()
                .filter(each -> each.number() == range.file())
                .findFirst()
                .orElseThrow();
        long first = BlockRecovery.key(file, range.first());
        index.forEachChangedBlock(segment.dataObjectId(), first, first + range.count(), key -> {
            BlockChanges changes = index.dataChanges(segment.dataObjectId(), key, checkpoint, target);
            if (changes.size() > 0 && !isMadeAnew(file, (int) key)) {
                RedoRecord last = changes.change(changes.size() - 1);
                if (last.blockClass() == RedoRecord.DATA_CLASS && last.dataObjectId() == segment.dataObjectId()) {
                    blocks.add(file.number(), range.first() + key - first);
                }
            }
        });
    }

    private List<BlockRange> gapsIn(List<BlockRange> ranges) {
        return ranges.stream().flatMap(range -> blocks.gapsIn(range).stream()).toList();
    }

    private List<BlockRange> above(HighWaterMark mark, ExtentList stored) {
        BlockSet above = new BlockSet();
        for (int i = (int) mark.extent(); i < stored.extents().size(); i++) {
            Extent extent = stored.extents().get(i);
            Datafile file = segment.tablespace().find(extent.rdba());
            long below = i == mark.extent() ? mark.block() : 0;
            if (file != null) {
                above.add(new BlockRange(
                        file.number(), file.header().blockNumber(extent.rdba()) + below, extent.blocks() - below));
            } else if (headerChanges.size() > 0) {
                // The mark may have moved into that file, whose absence this refuses.
                segment.tablespace().fileOf(extent.rdba());
            }
        }
        return above.ranges();
    }

    /** A load that was under way during the backup has blocks above the stored mark, which no log holds. */
    private void findEarlierLoads(List<BlockRange> ranges, DirectLoads loads) {
        backup.scanAll(ranges, new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                try {
                    if (isOwn(block)
                            && !isMadeAnew(file, file.header().rdba(number))
                            && (wasChangedSince(block)
                                    || loads.counts(file.number(), block, CacheHeader.scn(block), Scn.NONE))) {
                        blocks.add(file.number(), number);
                    }
                } catch (MalformedBlock e) {
                    throw Refusal.of(
                            Reason.UNSUPPORTED, file.describe(number) + " cannot be recovered: " + e.getMessage());
                }
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                if (!isMadeAnew(file, file.header().rdba(number))) {
                    throw Refusal.of(
                            Reason.DAMAGED, file.describe(number) + " cannot be read: " + defect, Remedy.ADD_GOOD_COPY);
                }
            }
        });
    }

    /** A header that was copied late may have extents whose bitmaps were not written in time. */
    private boolean needsNoBitmap(int rdba) {
        Datafile file = segment.tablespace().fileOf(rdba);
        if (isMadeAnew(file, rdba)) {
            return true;
        }
        try {
            Block block = backup.read(file, file.header().blockNumber(rdba));
            return block == null ? file.whole() : !isOwn(block);
        } catch (DamagedBlock e) {
            return false;
        }
    }

    /** Nothing changes a loaded block until its load has committed. */
    private boolean wasChangedSince(Block block) {
        return CacheHeader.scn(block) > checkpoint;
    }

    private boolean isOwn(Block block) {
        return TransactionHeader.isOf(TransactionHeader.TABLE, segment.dataObjectId(), block);
    }

    private boolean isMadeAnew(Datafile file, int rdba) {
        return index.changes(IndexKeys.block(file.number(), rdba), checkpoint, target)
                        .lastNew()
                >= 0;
    }

    /**
     * Other containers use the same ids, and so may other tablespaces. A file that the backup lacks may be of this one,
     * even under a dropped file's numbers.
     */
    private boolean mayHold(int file) {
        if (segment.tablespace().files().stream().anyMatch(each -> each.number() == file)) {
            return true;
        }
        Map<Integer, String> absences = segment.tablespace().absences();
        if (!index.containers().mayBeOne(file, headerFile.number())
                || absences.isEmpty()
                || backup.datafiles().stream()
                        .anyMatch(each -> each.number() == file
                                && !absences.containsKey(each.header().relativeNumber()))) {
            return false;
        }
        throw Refusal.of(
                Reason.MISSING,
                "it has blocks in datafile " + file + ", which is not among the sources",
                Remedy.add("a backup of that file"));
    }
}
