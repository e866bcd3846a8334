package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.index.LaneWalk;
import io.github.unrman.rman.index.Passage;
import io.github.unrman.rman.index.PieceMap;
import io.github.unrman.rman.index.SoughtLane;
import io.github.unrman.rman.index.Stretch;
import io.github.unrman.rman.index.Unproved;
import io.github.unrman.rman.version.ServedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** One backup of each of some files, in pieces that are sought in and pieces that are indexed. It has no damage. */
final class SoughtLayer {
    private record Walk(Datafile file, LaneWalk lane) {}

    private final Map<Integer, StoredDatafile> versions = new HashMap<>();
    private final Map<Integer, Datafile> files = new HashMap<>();
    private final ServedBlocks indexed;

    /** The layers at one depth, of the files that have so many. */
    SoughtLayer(List<ServedFile> served, int depth) {
        List<ServedFile> indexedParts = new ArrayList<>();
        for (ServedFile file : served) {
            if (depth < file.layers().size()) {
                StoredDatafile version = file.layers().get(depth).get(0);
                versions.put(file.datafile().number(), version);
                files.put(file.datafile().number(), file.datafile());
                indexedParts.add(new ServedFile(file.datafile(), List.of(List.of(version.indexedOnly())), null));
            }
        }
        indexed = new ServedBlocks(indexedParts);
    }

    /** The block, or null if this layer is proved to lack it. */
    @Nullable
    Block read(Datafile file, long number) {
        StoredDatafile version = versions.get(file.number());
        if (version == null) {
            return null;
        }
        @Nullable Block[] found = new Block[1];
        try {
            found[0] = indexed.read(file, number);
        } catch (DamagedBlock e) {
            throw new Unproved("an indexed block fails");
        }
        for (SoughtLane lane : version.sought()) {
            RoaringBitmap wanted = lane.among(RoaringBitmap.bitmapOf((int) number));
            if (found[0] != null || wanted.isEmpty()) {
                continue;
            }
            for (LaneWalk walk = new LaneWalk(lane, wanted, null); walk.position() != Stretch.END; ) {
                walk.step((same, block) -> {
                    found[0] = block.copy();
                    return false;
                });
            }
        }
        return found[0];
    }

    /** Visits those of the remaining blocks that it holds, and removes each as it goes. They are part of a scan of some bytes. */
    void scan(SortedMap<Integer, RoaringBitmap> remaining, long scanBytes, BlockVisitor visitor) {
        BlockVisitor striking = new Striking(remaining, visitor);
        for (Split split : indexed.splits(Ranges.of(remaining), Long.MAX_VALUE)) {
            indexed.scan(split, striking);
        }
        Map<PieceMap, List<SoughtLane>> byPiece = new LinkedHashMap<>();
        for (int file : remaining.keySet()) {
            StoredDatafile version = versions.get(file);
            for (SoughtLane lane : version == null ? List.<SoughtLane>of() : version.sought()) {
                byPiece.putIfAbsent(lane.map(), new ArrayList<>());
                Objects.requireNonNull(byPiece.get(lane.map())).add(lane);
            }
        }
        for (Map.Entry<PieceMap, List<SoughtLane>> piece : byPiece.entrySet()) {
            List<Walk> walks = new ArrayList<>();
            Passage passage = piece.getKey().passageFor(piece.getValue().size(), scanBytes);
            for (SoughtLane lane : piece.getValue()) {
                int file = lane.rule().header().number();
                RoaringBitmap wanted = lane.among(Objects.requireNonNull(remaining.get(file)));
                if (!wanted.isEmpty() && !visitor.satisfied()) {
                    walks.add(new Walk(Objects.requireNonNull(files.get(file)), new LaneWalk(lane, wanted, passage)));
                }
            }
            readTogether(walks, striking);
            if (passage != null) {
                piece.getKey().leave(passage);
            }
            piece.getKey().save();
        }
    }

    /** Always moves the walk that is furthest back, so that each stretch is read once for all. */
    private static void readTogether(List<Walk> walks, BlockVisitor visitor) {
        while (!walks.isEmpty() && !visitor.satisfied()) {
            Walk last = walks.get(0);
            for (Walk walk : walks) {
                last = walk.lane.position() < last.lane.position() ? walk : last;
            }
            if (last.lane.position() == Stretch.END) {
                return;
            }
            Datafile file = last.file;
            last.lane.step((number, block) -> {
                visitor.block(file, number, block);
                return !visitor.satisfied();
            });
        }
    }

    private record Striking(Map<Integer, RoaringBitmap> remaining, BlockVisitor visitor) implements BlockVisitor {
        @Override
        public void block(Datafile file, long number, Block block) {
            Objects.requireNonNull(remaining.get(file.number())).remove((int) number);
            visitor.block(file, number, block);
        }

        @Override
        public void damaged(Datafile file, long number, String defect) {
            throw new Unproved("an indexed block fails");
        }

        @Override
        public boolean satisfied() {
            return visitor.satisfied();
        }
    }
}
