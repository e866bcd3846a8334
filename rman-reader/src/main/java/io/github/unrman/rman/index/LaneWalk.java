package io.github.unrman.rman.index;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.BlockRestorer;
import io.github.unrman.rman.envelope.LaneRule;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Reads wanted blocks of one file forward through a sought piece. It jumps only to a stretch that has a block of the
 * file at or before the next wanted one. So a block is passed over as absent only when its two neighbours in the lane,
 * or an end of the piece or the file, were seen with nothing but sound blocks between them.
 */
public final class LaneWalk {
    /** So few blocks or stretches ahead, reading on costs no more than a search. */
    private static final int NEAR_BLOCKS = 128;

    private static final int NEAR_STRETCHES = 4;

    /** Interpolation alone is slow where a file has large holes. */
    private static final int PROBES_PER_BISECTION = 3;

    /** Takes a block that is valid only during the call, and says whether to go on. */
    public interface Taker {
        boolean take(long number, Block block);
    }

    private final PieceMap map;
    private final LaneRule rule;
    private final RoaringBitmap wanted;
    private final BlockFormat format;
    private final byte[] copy;
    private final long origin;
    private final long highest;
    private final @Nullable Stretch end;
    private final @Nullable Passage passage;
    private boolean wantsHeader;
    private long reached;
    private @Nullable Stretch done;
    private @Nullable Stretch next;

    /** The wanted blocks must be {@link SoughtLane#among} the lane's. Without a passage, all that is read is cached. */
    public LaneWalk(SoughtLane lane, RoaringBitmap wanted, @Nullable Passage passage) {
        this.passage = passage;
        this.wanted = wanted;
        map = lane.map();
        rule = lane.rule();
        format = map.reader().format();
        copy = new byte[format.size()];
        origin = LaneTag.address(rule.tag(), 0);
        highest = origin + rule.highestBlock();
        reached = origin + lane.firstBlock() - 1;
        end = map.endOf(rule.tag());
        wantsHeader = wanted.contains(1);
        advance();
    }

    /** That of the stretch that {@link #step} reads, or {@link Stretch#END} when all is done. */
    public long position() {
        return next == null ? Stretch.END : next.position();
    }

    /** Gives the wanted blocks of the next stretch. */
    public void step(Taker taker) {
        Stretch stretch = Objects.requireNonNull(next);
        boolean header = wantsHeader && end != null && stretch.position() == end.position();
        if ((header || hasBlockHere()) && !give(stretch, header, taker)) {
            next = null;
            return;
        }
        for (Stretch.Sighting lane : stretch.lanes()) {
            reached = isOwn(lane.last()) ? Math.max(reached, lane.last()) : reached;
        }
        wantsHeader &= !header;
        done = stretch;
        advance();
    }

    /** Whether the next stretch may hold a wanted block. */
    boolean hasBlockHere() {
        for (Stretch.Sighting lane : Objects.requireNonNull(next).lanes()) {
            if (isOwn(lane.first()) && wanted.intersects(lane.first() - origin, lane.last() - origin + 1)) {
                return true;
            }
        }
        return false;
    }

    private boolean give(Stretch stretch, boolean withHeader, Taker taker) {
        byte[] few = withHeader || map.isAtHand(stretch, passage) ? null : readFew(stretch);
        byte[] data = few != null ? few : map.blocksOf(stretch, passage);
        for (int at = 0; at < data.length; at += copy.length) {
            Block stored = format.at(data, at);
            long tag = LaneTag.of(stored);
            long base = rule.base(tag);
            boolean header = CacheHeader.type(stored) == BlockType.FILE_HEADER;
            long number = header ? 1 : base + LaneTag.number(stored);
            boolean own = header ? withHeader && StoredBlock.describesDatafile(stored) : number > 1;
            if (base < 0 || !own || !wanted.contains((int) number) || !StoredBlock.mayBeOfDatafile(stored)) {
                continue;
            }
            Unproved.unless(header || origin + number > reached, "a block is out of order");
            System.arraycopy(data, at, copy, 0, copy.length);
            Block block = format.at(copy, 0);
            if (StoredBlock.isRenumberedHeader(block)) {
                BlockRestorer.numberAsHeader(block);
            }
            Unproved.unless(
                    BlockRestorer.restore(block, rule.computedChecksum(tag), rule.header(), number) == null,
                    "a block fails");
            if (!taker.take(number, block)) {
                return false;
            }
        }
        return true;
    }

    private byte @Nullable [] readFew(Stretch stretch) {
        Stretch.Sighting own = null;
        for (Stretch.Sighting lane : stretch.lanes()) {
            if (isOwn(lane.first())) {
                if (own != null) {
                    return null;
                }
                own = lane;
            }
        }
        return map.reader().readFew(stretch, Objects.requireNonNull(own), origin, wanted);
    }

    private void advance() {
        long number = reached >= highest ? -1 : wanted.nextValue((int) (reached + 1 - origin));
        next = number < 0 ? null : approach(origin + number);
        next = next == null && wantsHeader ? end : next;
    }

    /** The stretch to read next on the way to an address, or null if the lane is proved to end before it. */
    private @Nullable Stretch approach(long address) {
        long cap = map.reader().limit();
        for (int probes = 1; ; probes++) {
            PieceMap.Mark below;
            PieceMap.Mark above;
            Stretch edge = done;
            long high;
            // Another thread's stretch must not come between the marks and the edge.
            synchronized (map) {
                below = own(map.markUpTo(address));
                above = own(map.markAfter(address));
                if (below != null && below.last() >= address) {
                    return below.stretch();
                }
                if (below != null && (edge == null || below.stretch().position() > edge.position())) {
                    edge = below.stretch();
                }
                high = above != null ? above.stretch().position() : end != null ? end.position() : Stretch.END;
                edge = map.edgeAfter(edge, high);
            }
            long low = map.nextOf(edge);
            if (low >= high) {
                Unproved.unless(above == null || low == high, "a stretch is out of order");
                return above == null ? null : above.stretch();
            }
            long passed = Math.max(reached, below == null ? reached : below.last());
            long step = map.stretchBits();
            high = Math.min(high, cap);
            if (address - passed <= NEAR_BLOCKS || high - low <= NEAR_STRETCHES * step) {
                return map.inPassing(edge, passage);
            }
            double share = above == null || probes % PROBES_PER_BISECTION == 0
                    ? 0.5
                    : (double) (address - passed) / (double) (above.first() - passed);
            // Landing just before the block saves a further probe.
            long aim = Math.max(low + step, low + (long) (share * (double) (high - low)) - 2 * step);
            cap = reachesNoFurther(aim, high, address) ? cap : aim;
        }
    }

    /** Reads from a position to the lane's next block, and says whether that is not past an address. */
    private boolean reachesNoFurther(long from, long before, long address) {
        for (Stretch stretch = map.probe(from, before); stretch != null; ) {
            for (Stretch.Sighting lane : stretch.lanes()) {
                if (isOwn(lane.first())) {
                    return lane.first() <= address;
                }
            }
            stretch = stretch.next() < before ? map.after(stretch) : null;
        }
        return false;
    }

    private PieceMap.@Nullable Mark own(PieceMap.@Nullable Mark mark) {
        return mark != null && isOwn(mark.first()) ? mark : null;
    }

    private boolean isOwn(long address) {
        return address >= origin && address <= highest;
    }
}
