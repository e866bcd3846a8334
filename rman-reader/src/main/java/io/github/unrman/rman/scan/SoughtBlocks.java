package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.index.PieceMap;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.rman.index.SoughtLane;
import io.github.unrman.rman.index.Unproved;
import io.github.unrman.rman.io.Recent;
import io.github.unrman.rman.version.ServedFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The blocks of the files that were chosen from a backup of which some pieces were only surveyed. Whatever seeking
 * cannot prove is left to the same backup read through, and from then on all else is too.
 */
public final class SoughtBlocks implements BlockSource {
    private static final long CACHE_BYTES = 32 << 20;

    private static final int LEAST_READS = 20_000;

    /** A split of the backup read through. */
    private record IndexedSplit(Split split) implements Split {
        @Override
        public long bytes() {
            return split.bytes();
        }
    }

    private final List<Datafile> datafiles;
    private final ServedBlocks indexedFiles;
    private final Map<Integer, ServedFile> byNumber = new HashMap<>();
    private final Map<Integer, StoredDatafile> bases = new HashMap<>();
    private final List<SoughtLayer> layers = new ArrayList<>();
    private final Recent<Block> cache = new Recent<>(CACHE_BYTES);
    private final Supplier<? extends BlockSource> opener;
    private final Set<PieceMap> pieces = new HashSet<>();
    private final long mostReads;
    private final AtomicLong reads = new AtomicLong();
    private @Nullable BlockSource readThrough;
    private volatile @Nullable BlockSource indexed;
    private volatile boolean abandoned;

    /** The supplier gives the same backup from full indexes, and is asked only when that is needed. */
    public SoughtBlocks(List<ServedFile> files, Supplier<? extends BlockSource> opener) {
        this.opener = opener;
        List<Datafile> all = new ArrayList<>();
        List<ServedFile> others = new ArrayList<>();
        List<ServedFile> sought = new ArrayList<>();
        int depth = 0;
        for (ServedFile file : files) {
            all.add(file.datafile());
            byNumber.put(file.datafile().number(), file);
            (file.isSought() ? sought : others).add(file);
            for (List<StoredDatafile> layer : file.isSought() ? file.layers() : List.<List<StoredDatafile>>of()) {
                bases.put(file.datafile().number(), layer.get(0));
                depth = Math.max(depth, file.layers().size());
                for (SoughtLane lane : layer.get(0).sought()) {
                    pieces.add(lane.map());
                }
            }
        }
        datafiles = List.copyOf(all);
        indexedFiles = new ServedBlocks(others);
        while (layers.size() < depth) {
            layers.add(new SoughtLayer(sought, layers.size()));
        }
        mostReads = mostReads(pieces);
    }

    /** Each read by address may cost a whole stretch, so past as many as a plain backup has, indexing it is quicker. */
    private static long mostReads(Set<PieceMap> pieces) {
        long bytes = 0;
        for (PieceMap piece : pieces) {
            if (piece.isCompressed()) {
                return Long.MAX_VALUE;
            }
            bytes += piece.bytes();
        }
        return Math.max(LEAST_READS, bytes / Seeking.USUAL.stretchBytes());
    }

    @Override
    public List<Datafile> datafiles() {
        return datafiles;
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        StoredDatafile base = bases.get(file.number());
        if (base == null || number < 1 || number >>> Integer.SIZE != 0) {
            return base == null ? indexedFiles.read(file, number) : null;
        }
        Block block = cache.get(base, number);
        if (block != null) {
            return block;
        }
        long count = reads.incrementAndGet();
        if (count == mostReads + 1) {
            // The index has caches of its own.
            cache.clear();
            for (PieceMap piece : pieces) {
                piece.dropCache();
            }
        }
        if (count > mostReads) {
            return indexed().read(file, number);
        }
        try {
            for (int depth = 0; block == null && depth < layers.size() && !abandoned; depth++) {
                block = layers.get(depth).read(file, number);
            }
        } catch (Unproved e) {
            abandoned = true;
        }
        if (block != null) {
            cache.put(base, number, block, block.size());
        }
        return block == null && abandoned ? indexed().read(file, number) : block;
    }

    public ServedFile file(int number) {
        return Objects.requireNonNull(byNumber.get(number));
    }

    /** As {@link ServedBlocks#changedSince}, or null if that would list the blocks of a piece that was only surveyed. */
    public @Nullable List<BlockRange> changedSince(int number, List<Long> checkpoints) {
        ServedFile file = file(number);
        boolean surveyed = false;
        for (List<StoredDatafile> layer : file.layers()) {
            if (checkpoints.contains(layer.get(0).checkpoint())) {
                if (surveyed) {
                    return null;
                }
                break;
            }
            for (StoredDatafile copy : layer) {
                surveyed |= !copy.sought().isEmpty();
            }
        }
        return new ServedBlocks(List.of(file)).changedSince(number, checkpoints);
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        SortedMap<Integer, RoaringBitmap> sought = Ranges.byFile(wanted);
        sought.keySet().retainAll(bases.keySet());
        try {
            // The same splits whether or not seeking has been given up, as that depends on what was read before.
            List<Split> splits = new ArrayList<>(indexedFiles.splits(wanted, targetBytes));
            splits.addAll(SoughtPlanner.plan(sought, bases, targetBytes));
            return splits;
        } catch (Unproved e) {
            abandoned = true;
        }
        List<Split> splits = new ArrayList<>();
        for (Split split : indexed().splits(wanted, targetBytes)) {
            splits.add(new IndexedSplit(split));
        }
        return splits;
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        if (split instanceof SoughtSplit sought) {
            scan(sought, visitor);
        } else if (split instanceof IndexedSplit whole) {
            indexed().scan(whole.split, visitor);
        } else {
            indexedFiles.scan(split, visitor);
        }
    }

    private void scan(SoughtSplit split, BlockVisitor visitor) {
        SortedMap<Integer, RoaringBitmap> remaining = new TreeMap<>();
        for (Map.Entry<Integer, RoaringBitmap> file : split.blocks().entrySet()) {
            remaining.put(file.getKey(), file.getValue().clone());
        }
        try {
            if (!abandoned) {
                for (SoughtLayer layer : layers) {
                    layer.scan(remaining, split.scanBytes(), visitor);
                }
                return;
            }
        } catch (Unproved e) {
            abandoned = true;
        }
        for (Split rest : indexed().splits(Ranges.of(remaining), Long.MAX_VALUE)) {
            indexed().scan(rest, visitor);
        }
    }

    /** The same backup from full indexes, opened once. */
    public synchronized BlockSource readThrough() {
        if (readThrough == null) {
            readThrough = opener.get();
        }
        return readThrough;
    }

    /** Blocks have been given already, so the backup read through must have the same versions. */
    private BlockSource indexed() {
        BlockSource source = indexed;
        if (source != null) {
            return source;
        }
        source = readThrough();
        List<Datafile> files = source.datafiles();
        boolean same = files.size() == datafiles.size();
        for (int i = 0; same && i < files.size(); i++) {
            same = files.get(i).number() == datafiles.get(i).number()
                    && files.get(i).header().checkpoint().scn()
                            == datafiles.get(i).header().checkpoint().scn();
        }
        if (!same) {
            throw Refusal.of(
                    Reason.DAMAGED,
                    "the backup gives other datafiles when it is read through than its parts did",
                    Remedy.ADD_GOOD_COPY,
                    Remedy.see(Setting.VERIFY, "lists all damage"));
        }
        indexed = source;
        return source;
    }
}
