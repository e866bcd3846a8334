package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.LaneRule;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What has been seen of a piece that is not read through, and the way to more. It is safe for many threads. Every method
 * that reads throws {@link Unproved} at anything but sound blocks in their order.
 */
public final class PieceMap {
    private static final int LOCKS = 61;
    private static final int GROWTH_BETWEEN_SAVES = 4;

    /** The dictionary's scans are shorter, and meet the same stretches again. */
    private static final long LONG_PLAIN_SCAN_BYTES = 2 << 20;

    /** What RMAN's buffers hold of one file. */
    private static final long TURN_BYTES = 1 << 20;

    /** A lane's blocks in one stretch. */
    record Mark(Stretch stretch, long first, long last) {}

    private final StretchReader reader;
    private final SeekCache cache;
    private final NavigableMap<Long, Stretch> seen = new TreeMap<>();
    private final NavigableMap<Long, Mark> marks = new TreeMap<>();
    private final Map<Long, Stretch> ends = new HashMap<>();
    private final Object[] locks = new Object[LOCKS];
    private volatile Consumer<StretchReader.Blocks> witness = admitting(List.of());
    private volatile Runnable saver = () -> {};
    private volatile boolean caching = true;
    private long seenBits;
    private int saved;

    PieceMap(StretchReader reader, SeekCache cache) {
        this.reader = reader;
        this.cache = cache;
        Arrays.setAll(locks, unused -> new Object());
    }

    public boolean isCompressed() {
        return reader.isCompressed();
    }

    /** About its stored size. */
    public long bytes() {
        return reader.limit() / Byte.SIZE;
    }

    /** For some walks that are part of a scan of so many bytes, or null if all that they read is worth caching. */
    public @Nullable Passage passageFor(int walks, long scanBytes) {
        if (isCompressed()) {
            return scanBytes > cache.stretchBytes ? new Passage(walks, (walks + 2L) * TURN_BYTES) : null;
        }
        return scanBytes >= LONG_PLAIN_SCAN_BYTES ? new Passage(walks, 0) : null;
    }

    /** Caches what a passage decoded last, as the next share of its scan starts there. */
    public void leave(Passage passage) {
        for (StretchReader.Blocks blocks : isCompressed() ? passage.last() : List.<StretchReader.Blocks>of()) {
            cache.stretches.put(this, blocks.stretch().position(), blocks, blocks.data().length);
        }
    }

    /** Frees the memory of the cached blocks, of all pieces. */
    public void dropCache() {
        cache.stretches.clear();
    }

    /** From now on, a block of any other file is taken for one with a damaged tag, which some lane lacks. */
    public void admitOnly(List<LaneRule> files) {
        witness = admitting(files);
    }

    private static Consumer<StretchReader.Blocks> admitting(List<LaneRule> files) {
        return blocks -> {
            for (BlockSeries series : blocks.series()) {
                Unproved.unless(isAdmitted(series.first(), files), "a block belongs to no file of its set");
            }
        };
    }

    /** Whether a lane's last block is where a walk can find it, and was not taken for padding. */
    public boolean reaches(long tag, long block) {
        long address = LaneTag.address(tag, (int) block);
        Mark mark = markUpTo(address);
        return mark != null && mark.last >= address;
    }

    /** Says how to keep what is seen for later runs. */
    public synchronized void saveBy(Runnable action, boolean isSaved) {
        saver = action;
        saved = isSaved ? seen.size() : 0;
    }

    /** Saves it if it has grown enough for that to pay. */
    public void save() {
        synchronized (this) {
            if (seen.size() - saved <= saved / GROWTH_BETWEEN_SAVES) {
                return;
            }
            saved = seen.size();
        }
        saver.run();
    }

    StretchReader reader() {
        return reader;
    }

    /** Whether the blocks that are read from now on are worth the memory. */
    void setCaching(boolean worthIt) {
        caching = worthIt;
    }

    void showTo(Consumer<StretchReader.Blocks> newWitness) {
        witness = newWitness;
    }

    synchronized List<Stretch> stretches() {
        return List.copyOf(seen.values());
    }

    /** The usual distance from one stretch to the next. */
    synchronized long stretchBits() {
        return Math.max(1, seenBits / Math.max(1, seen.size()));
    }

    /** The last mark that starts at or before an address. */
    synchronized @Nullable Mark markUpTo(long address) {
        Map.Entry<Long, Mark> entry = marks.floorEntry(address);
        return entry == null ? null : entry.getValue();
    }

    synchronized @Nullable Mark markAfter(long address) {
        Map.Entry<Long, Mark> entry = marks.higherEntry(address);
        return entry == null ? null : entry.getValue();
    }

    /** The stretch that holds the file header with a tag. */
    synchronized @Nullable Stretch endOf(long tag) {
        return ends.get(tag);
    }

    /** The last of the seen stretches before a position that follow one, or the piece's start, without a gap. */
    synchronized @Nullable Stretch edgeAfter(@Nullable Stretch from, long before) {
        Stretch edge = from;
        for (Stretch next; nextOf(edge) < before && (next = seen.get(nextOf(edge))) != null; ) {
            edge = next;
        }
        return edge;
    }

    long nextOf(@Nullable Stretch stretch) {
        return stretch == null ? reader.start() : stretch.next();
    }

    /** The stretch after one that is not the last, or the first. */
    Stretch after(@Nullable Stretch stretch) {
        return at(nextOf(stretch), stretch == null ? 0 : stretch.nextSkip(), true, null);
    }

    /** The same for a walk. No search depends on that stretch, so it may be forgotten. */
    Stretch inPassing(@Nullable Stretch stretch, @Nullable Passage passage) {
        return at(nextOf(stretch), stretch == null ? 0 : stretch.nextSkip(), false, passage);
    }

    /** A stretch that starts about at one position and before another, or null. */
    @Nullable
    Stretch probe(long from, long before) {
        synchronized (this) {
            Map.Entry<Long, Stretch> around = seen.floorEntry(from);
            if (around != null && around.getValue().next() > from) {
                return around.getValue();
            }
        }
        long[] place = reader.find(from, before);
        return place == null ? null : at(place[0], (int) place[1], true, null);
    }

    /** Its blocks as they are stored, which must not be changed. They are valid until the passage is next used. */
    byte[] blocksOf(Stretch stretch, @Nullable Passage passage) {
        StretchReader.Blocks blocks = load(stretch.position(), stretch.skip(), passage);
        Unproved.unless(isSame(blocks.stretch(), stretch), "the piece has changed");
        return blocks.data();
    }

    /** Whether its blocks can be had without reading. */
    boolean isAtHand(Stretch stretch, @Nullable Passage passage) {
        return atHand(stretch.position(), passage) != null;
    }

    private StretchReader.@Nullable Blocks atHand(long position, @Nullable Passage passage) {
        StretchReader.Blocks blocks = passage == null ? null : passage.find(position);
        return blocks != null ? blocks : cache.stretches.get(this, position);
    }

    synchronized void remember(Stretch stretch) {
        if (seen.putIfAbsent(stretch.position(), stretch) != null) {
            return;
        }
        seenBits += Math.min(stretch.next(), reader.limit()) - stretch.position();
        for (Stretch.Sighting lane : stretch.lanes()) {
            marks.put(lane.first(), new Mark(stretch, lane.first(), lane.last()));
        }
        for (long tag : stretch.closed()) {
            Unproved.unless(ends.put(tag, stretch) == null, "two files have one tag");
        }
    }

    private Stretch at(long position, int skip, boolean needed, @Nullable Passage passage) {
        Stretch stretch;
        synchronized (this) {
            stretch = seen.get(position);
        }
        if (stretch == null) {
            stretch = load(position, skip, passage).stretch();
            synchronized (this) {
                if (!seen.containsKey(position)) {
                    requireOrder(stretch);
                }
                if (needed || cache.hasRoom()) {
                    remember(stretch);
                }
            }
        }
        Unproved.unless(stretch.skip() == skip, "the blocks of two units do not join");
        return stretch;
    }

    private StretchReader.Blocks load(long position, int skip, @Nullable Passage passage) {
        if (passage == null) {
            return loadToKeep(position, skip);
        }
        StretchReader.Blocks blocks = atHand(position, passage);
        if (blocks == null && passage.isAtStart()) {
            blocks = loadToKeep(position, skip);
            passage.shared(blocks);
        } else if (blocks == null) {
            blocks = reader.read(position, skip, passage.spareArray());
            witness.accept(blocks);
            passage.add(blocks);
        }
        return blocks;
    }

    private StretchReader.Blocks loadToKeep(long position, int skip) {
        synchronized (locks[(int) (position % LOCKS)]) {
            StretchReader.Blocks blocks = cache.stretches.get(this, position);
            if (blocks == null) {
                blocks = reader.read(position, skip, null);
                witness.accept(blocks);
                if (caching) {
                    cache.stretches.put(this, position, blocks, blocks.data().length);
                }
            }
            return blocks;
        }
    }

    private void requireOrder(Stretch stretch) {
        Map.Entry<Long, Stretch> before = seen.lowerEntry(stretch.position());
        Map.Entry<Long, Stretch> after = seen.higherEntry(stretch.position());
        boolean fits = (before == null || before.getValue().fitsBefore(stretch))
                && (after == null || stretch.fitsBefore(after.getValue()));
        for (Stretch.Sighting lane : stretch.lanes()) {
            Mark below = markUpTo(lane.last());
            Mark above = markAfter(lane.last());
            fits &= below == null
                    || !hasTagOf(below, lane)
                    || (below.last < lane.first() && below.stretch.position() < stretch.position());
            fits &= above == null || !hasTagOf(above, lane) || above.stretch.position() > stretch.position();
        }
        Unproved.unless(fits, "a stretch is out of order");
    }

    private static boolean hasTagOf(Mark mark, Stretch.Sighting lane) {
        return mark.first >> LaneTag.NUMBER_BITS == lane.first() >> LaneTag.NUMBER_BITS;
    }

    // Not a record's equals, which takes tens of milliseconds to link.
    private static boolean isSame(Stretch one, Stretch other) {
        boolean same = one.next() == other.next()
                && one.lanes().size() == other.lanes().size();
        for (int i = 0; same && i < one.lanes().size(); i++) {
            same = one.lanes().get(i).first() == other.lanes().get(i).first()
                    && one.lanes().get(i).last() == other.lanes().get(i).last();
        }
        return same;
    }

    private static boolean isAdmitted(StoredBlock block, List<LaneRule> files) {
        boolean admitted = block.kind() == StoredBlock.Kind.OTHER;
        for (int i = 0; !admitted && i < files.size(); i++) {
            admitted = files.get(i).admits(block.tag(), block.computedChecksum());
        }
        return admitted;
    }
}
