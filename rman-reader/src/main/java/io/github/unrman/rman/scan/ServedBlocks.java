package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.io.Pool;
import io.github.unrman.rman.version.ServedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** The blocks of the files that were chosen from a backup. */
public final class ServedBlocks implements BlockSource {
    private final StoredLanes parts;
    private final List<Datafile> datafiles;
    private final Pool<byte[]> buffers = new Pool<>(() -> new byte[SlotReader.BUFFER_BYTES]);
    private final AddressReader addresses;

    public ServedBlocks(List<ServedFile> files) {
        parts = new StoredLanes(files);
        List<Datafile> all = new ArrayList<>();
        for (ServedFile file : files) {
            all.add(file.datafile());
        }
        datafiles = List.copyOf(all);
        addresses = new AddressReader(parts, buffers);
    }

    @Override
    public List<Datafile> datafiles() {
        return datafiles;
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        return addresses.read(StoredLanes.proved(parts.file(file.number())), number);
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        return SplitPlanner.plan(parts, wanted, targetBytes);
    }

    /** The blocks of a file that the index already knows to be unreadable, by the reason. */
    public Map<String, RoaringBitmap> unreadable(Datafile file) {
        RoaringBitmap all = RoaringBitmap.bitmapOfRange(1, file.header().blocks() + 1);
        BlockLayers ownership = BlockLayers.of(parts.file(file.number()), all, parts);
        return Map.of("it is missing from the backup", ownership.lost(), AddressReader.UNREADABLE, ownership.damaged());
    }

    public ServedFile file(int number) {
        return parts.file(number);
    }

    /** The blocks that the layers above the newest with one of these checkpoints hold or have lost; without such a layer, all. */
    public List<BlockRange> changedSince(int number, List<Long> checkpoints) {
        ServedFile file = StoredLanes.proved(parts.file(number));
        RoaringBitmap changed = new RoaringBitmap();
        for (List<StoredDatafile> layer : file.layers()) {
            if (file.datafile().whole() && checkpoints.contains(layer.get(0).checkpoint())) {
                return Ranges.of(number, changed);
            }
            for (StoredDatafile copy : layer) {
                copy.parts().forEach(part -> changed.or(part.blocks()));
                changed.or(copy.damaged());
                changed.or(copy.lost());
            }
        }
        return List.of(new BlockRange(number, 0, file.datafile().header().blocks() + 1));
    }

    /** Whether any of a file's blocks were stored with a checksum. */
    public boolean hasChecksums(Datafile file) {
        return parts.file(file.number()).layers().stream()
                .flatMap(layer -> layer.get(0).parts().stream())
                .anyMatch(part -> part.computedChecksum() != StoredBlock.UNCHECKED);
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        PlannedSplit planned = (PlannedSplit) split;
        for (WantedBlocks request : planned.damaged()) {
            Datafile file = parts.file(request.file()).datafile();
            for (PeekableIntIterator each = request.blocks().getIntIterator();
                    each.hasNext() && !visitor.satisfied(); ) {
                visitor.damaged(file, Integer.toUnsignedLong(each.next()), AddressReader.UNREADABLE);
            }
        }
        byte[] buffer = buffers.take();
        try {
            for (PlannedSplit.Span span : planned.spans()) {
                if (!visitor.satisfied()) {
                    scan(span, buffer, new Visiting(visitor));
                }
            }
        } finally {
            buffers.give(buffer);
        }
    }

    private void scan(PlannedSplit.Span span, byte[] buffer, SlotReader.Sink sink) {
        IndexedPiece piece = parts.part(span.requests().get(0).part()).piece();
        List<SlotRange> items = SlotRange.between(span.requests(), span.firstSlot(), span.lastSlot(), parts);
        if (!piece.slots().forwardOnly()) {
            new SlotReader(piece, parts, buffer, sink).read(items);
            return;
        }
        // The stream moves on to the next split while this one's blocks are visited.
        CollectedBlocks collected = new CollectedBlocks();
        piece.turnstile().enter(span.firstSlot());
        try {
            new SlotReader(piece, parts, buffer, collected).read(items);
        } finally {
            piece.turnstile().leave();
        }
        collected.replay(sink);
    }

    private final class Visiting implements SlotReader.Sink {
        private final BlockVisitor visitor;

        Visiting(BlockVisitor visitor) {
            this.visitor = visitor;
        }

        @Override
        public void block(WantedBlocks request, long number, Block block) {
            visitor.block(parts.file(request.file()).datafile(), number, block);
        }

        @Override
        public void failed(WantedBlocks request, long number, String defect) {
            ServedFile file = parts.file(request.file());
            Block spare;
            try {
                spare = addresses.read(file, number);
            } catch (DamagedBlock inEveryCopy) {
                spare = null;
            }
            if (spare != null) {
                visitor.block(file.datafile(), number, spare);
            } else {
                visitor.damaged(file.datafile(), number, defect);
            }
        }

        @Override
        public boolean satisfied() {
            return visitor.satisfied();
        }
    }
}
