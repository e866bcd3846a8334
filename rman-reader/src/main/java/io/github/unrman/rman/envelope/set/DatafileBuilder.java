package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.LaneRule;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.index.DamagedSlots;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.LaneFacts;
import io.github.unrman.rman.index.PieceMap;
import io.github.unrman.rman.index.Runs;
import io.github.unrman.rman.index.SoughtLane;
import io.github.unrman.rman.index.StoredFileHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Gathers the lanes and the damage of one datafile while its set is put together. */
final class DatafileBuilder {
    private record Placed(int piece, StoredLane part) {}

    private final FileHeader header;
    private final long tag;
    private final LaneRule rule;
    private final List<Placed> placed = new ArrayList<>();
    private final List<StoredLane> parts = new ArrayList<>();
    private final RoaringBitmap stored = new RoaringBitmap();
    private final RoaringBitmap damaged = new RoaringBitmap();
    private final RoaringBitmap lost = new RoaringBitmap();
    private LaneFacts facts = LaneFacts.NONE;
    private long end;
    private int headerPiece;
    private boolean sectioned;
    private boolean headerFirst;

    /** @param originalChecksums whether the blocks kept their checksums when their addresses were changed */
    DatafileBuilder(FileHeader header, long tag, boolean originalChecksums) {
        this.header = header;
        this.tag = tag;
        rule = new LaneRule(header, tag, originalChecksums);
    }

    FileHeader header() {
        return header;
    }

    /** The position after which none of its blocks can lie. */
    long end() {
        return sectioned || headerFirst ? Long.MAX_VALUE : end;
    }

    int headerPiece() {
        return headerPiece;
    }

    LaneRule rule() {
        return rule;
    }

    long base(long laneTag) {
        return rule.base(laneTag);
    }

    boolean admits(PlacedLane lane) {
        return rule.admits(lane.lane().tag(), lane.lane().computedChecksum());
    }

    long lastBlock() {
        return stored.isEmpty() ? 1 : Integer.toUnsignedLong(stored.last());
    }

    /** Adds a lane, unless it has a block that is already here. */
    boolean add(PlacedLane lane) {
        StoredLane part =
                StoredLane.of(lane.piece(), lane.lane(), base(lane.lane().tag()));
        if (RoaringBitmap.intersects(stored, part.blocks())) {
            return false;
        }
        stored.or(part.blocks());
        parts.add(part);
        placed.add(new Placed(lane.number(), part));
        facts = facts.and(lane.lane().facts());
        return true;
    }

    void close(int number, IndexedPiece piece, StoredFileHeader fileHeader) {
        if (end == 0) {
            parts.add(0, StoredLane.of(piece, fileHeader));
        }
        end = PlacedLane.position(number, fileHeader.slot());
        headerPiece = number;
    }

    void markHeaderFirst() {
        headerFirst = true;
    }

    void markSectioned() {
        sectioned = true;
    }

    /** The blocks that the file lacks, and that would be in order between two positions. */
    RoaringBitmap gap(long from, long to) {
        long after = 1;
        long before = Math.max(header.blocks(), lastBlock()) + 1;
        for (Placed each : placed) {
            Runs runs = each.part.runs();
            long origin = PlacedLane.position(each.piece, 0);
            int run = runs.reachingSlot(from - origin);
            after = run == 0 ? after : Math.max(after, each.part.base() + runs.lastBlock(run - 1));
            run = runs.reachingSlot(to - origin + 1);
            run += run < runs.size() && runs.firstSlot(run) <= to - origin ? 1 : 0;
            before = run == runs.size() ? before : Math.min(before, each.part.base() + runs.firstBlock(run));
        }
        RoaringBitmap gap = new RoaringBitmap();
        if (from <= end() && after + 1 < before) {
            gap.add(after + 1, before);
            gap.andNot(stored);
        }
        return gap;
    }

    /**
     * Which absent blocks a damaged one could be, if only one of its words is wrong. The computed checksum then says
     * which bits are wrong, though not in which word.
     */
    RoaringBitmap explain(DamagedSlots damage, RoaringBitmap gap) {
        RoaringBitmap blocks = new RoaringBitmap();
        long base = base(damage.tag());
        boolean checked = damage.computedChecksum() != StoredBlock.UNCHECKED;
        int wrong = checked ? damage.computedChecksum() ^ rule.computedChecksum(base < 0 ? tag : damage.tag()) : 0;
        if (base >= 0) {
            blocks.add((int) (base + damage.number()));
            blocks.add((int) (base + (damage.number() ^ wrong)));
            blocks.add((int) (base + (damage.number() ^ (wrong << Short.SIZE))));
        } else if (checked
                ? wrong == LaneTag.checksumChange(tag, damage.tag())
                : Long.bitCount(tag ^ damage.tag()) == 1) {
            blocks.add(damage.number());
        }
        blocks.and(gap);
        return blocks;
    }

    void damage(RoaringBitmap blocks) {
        damaged.or(blocks);
    }

    void lose(long from, long to) {
        lost.or(gap(from, to));
    }

    /** Whether its sections cannot reach the end of the file. */
    boolean lacksLastSections(int lastPiece) {
        return sectioned && largestSectionSize() > 0 && (largestSectionSize() + 1) * lastPiece < header.blocks();
    }

    /** Sections are of one size, which the blocks in each bound from both sides. Gives 0 if no size fits them all. */
    private long largestSectionSize() {
        long least = 1;
        long most = Integer.MAX_VALUE;
        for (Placed each : placed) {
            Runs runs = each.part.runs();
            least = Math.max(least, (each.part.base() + runs.lastBlock(runs.size() - 1)) / each.piece);
            most = each.piece == 1 ? most : Math.min(most, (each.part.base() + runs.firstBlock(0)) / (each.piece - 1));
        }
        return least <= most ? most : 0;
    }

    /** What each sought piece may hold of the file: all that lies between its blocks in earlier and in later pieces. */
    private List<SoughtLane> sought(SortedMap<Integer, IndexedPiece> pieces) {
        List<SoughtLane> lanes = new ArrayList<>();
        for (Map.Entry<Integer, IndexedPiece> piece : pieces.entrySet()) {
            PieceMap map = piece.getValue().map();
            if (map == null || PlacedLane.position(piece.getKey(), 0) > end()) {
                continue;
            }
            long first = 2;
            long last = rule.highestBlock();
            for (Placed each : placed) {
                if (each.piece < piece.getKey()) {
                    first = Math.max(
                            first, Integer.toUnsignedLong(each.part.blocks().last()) + 1);
                } else if (each.piece > piece.getKey()) {
                    last = Math.min(
                            last, Integer.toUnsignedLong(each.part.blocks().first()) - 1);
                }
            }
            lanes.add(new SoughtLane(map, rule, first, last, parts.get(0).piece() == piece.getValue()));
        }
        return lanes;
    }

    StoredDatafile finish(String origin, int lastPiece, SortedMap<Integer, IndexedPiece> pieces) {
        SortedMap<Integer, Long> starts = new TreeMap<>();
        for (Placed each : placed) {
            starts.putIfAbsent(each.piece, each.part.base() + each.part.runs().firstBlock(0));
        }
        // After a header that comes first, sections look like any pieces but for their equal sizes.
        boolean likeSections = headerFirst
                && lastPiece > 1
                && lastPiece < Integer.MAX_VALUE
                && largestSectionSize() * lastPiece >= header.blocks();
        Sections sections = new Sections(sectioned || likeSections, headerFirst, lastPiece, starts, lastBlock());
        return new StoredDatafile(header, origin, List.copyOf(parts), sought(pieces), damaged, lost, facts, sections);
    }
}
