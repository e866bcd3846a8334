package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.Block;
import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.index.DamagedSlots;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.Lane;
import io.github.unrman.rman.index.LaneFacts;
import io.github.unrman.rman.index.PieceIndex;
import io.github.unrman.rman.index.StoredFileHeader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Follows lanes through the pieces of a set, and gives them to the file headers that close them. */
final class LaneJoiner {
    record PlacedDamage(int piece, DamagedSlots damage) {}

    private final SortedMap<Integer, IndexedPiece> pieces;
    private final boolean headersFirst;
    private boolean metLaneBeforeHeader;
    private final List<PlacedLane> open = new ArrayList<>();
    private final List<DatafileBuilder> builders = new ArrayList<>();
    private final List<PlacedDamage> damage = new ArrayList<>();

    /** Reads the headers as last in their files, as they are said to be, unless more lanes join with them first. */
    static LaneJoiner of(SortedMap<Integer, IndexedPiece> pieces) {
        LaneJoiner last = new LaneJoiner(pieces, false);
        if (last.open.isEmpty() || last.builders.isEmpty() || last.metLaneBeforeHeader) {
            return last;
        }
        LaneJoiner first = new LaneJoiner(pieces, true);
        return blocks(first.open) < blocks(last.open) ? first : last;
    }

    private static long blocks(List<PlacedLane> lanes) {
        return lanes.stream().mapToLong(lane -> lane.lane().count()).sum();
    }

    private LaneJoiner(SortedMap<Integer, IndexedPiece> pieces, boolean headersFirst) {
        this.pieces = pieces;
        this.headersFirst = headersFirst;
        pieces.forEach((number, piece) ->
                piece.index().lanes().forEach(lane -> open.add(new PlacedLane(number, piece, lane))));
        for (Map.Entry<Integer, IndexedPiece> piece : pieces.entrySet()) {
            read(piece.getKey(), piece.getValue());
        }
        if (builders.size() == 1) {
            addLaterSections(builders.get(0));
        }
        open.removeIf(this::isOfNoDatafile);
    }

    List<DatafileBuilder> builders() {
        return builders;
    }

    /** The lanes that no header closed. */
    List<PlacedLane> unclosed() {
        return open;
    }

    List<PlacedDamage> damage() {
        return damage;
    }

    private void read(int number, IndexedPiece piece) {
        PieceIndex index = piece.index();
        for (DamagedSlots slots : index.damage()) {
            damage.add(new PlacedDamage(number, slots));
        }

        for (StoredFileHeader fileHeader : index.fileHeaders()) {
            if (!close(number, piece, fileHeader)) {
                damage.add(new PlacedDamage(number, DamagedSlots.unknown(fileHeader.slot(), fileHeader.slot())));
            }
        }
    }

    private boolean close(int number, IndexedPiece piece, StoredFileHeader fileHeader) {
        FileHeader header =
                FileHeader.read(Block.of(fileHeader.header(), piece.format().bigEndian()));
        long position = PlacedLane.position(number, fileHeader.slot());
        long next = headersFirst ? nextHeader(position, fileHeader.tag()) : position;
        List<PlacedLane> lanes = new ArrayList<>();
        for (PlacedLane lane : open) {
            if (lane.position() < next && isOf(header, fileHeader.tag(), lane.lane()) && !isTrailer(lane)) {
                metLaneBeforeHeader |=
                        lane.position() < position && lane.lane().facts().familiar() && builders.isEmpty();
                if (!headersFirst || lane.position() > position) {
                    lanes.add(lane);
                }
            }
        }
        DatafileBuilder builder = provenDraft(header, fileHeader, lanes);
        if (builder == null || header.blockSize() != piece.format().size()) {
            return false;
        }
        lanes = headersFirst ? risingFromTheStart(builder, lanes) : risingToTheEnd(builder, lanes);
        DatafileBuilder earlier = earlierSections(builder, lanes);
        if (earlier == null) {
            builders.add(builder);
        } else {
            builder = earlier;
            builder.markSectioned();
        }
        give(builder, lanes);
        builder.close(number, piece, fileHeader);
        if (headersFirst) {
            builder.markHeaderFirst();
        }
        return true;
    }

    private long nextHeader(long after, long tag) {
        for (Map.Entry<Integer, IndexedPiece> piece : pieces.entrySet()) {
            for (StoredFileHeader fileHeader : piece.getValue().index().fileHeaders()) {
                long position = PlacedLane.position(piece.getKey(), fileHeader.slot());
                if (position > after && fileHeader.tag() == tag) {
                    return position;
                }
            }
        }
        return Long.MAX_VALUE;
    }

    /** Spfiles and trailers have no file header, and may have blocks of any type. A datafile's start at block 2. */
    private boolean isOfNoDatafile(PlacedLane placed) {
        Lane lane = placed.lane();
        return !lane.facts().familiar()
                || (lane.facts().relativeFile() == 0 && lane.firstBlock() <= 1)
                || isTrailer(placed);
    }

    /** Whether it ends the set, and looks like a trailer. */
    private boolean isTrailer(PlacedLane placed) {
        Lane lane = placed.lane();
        return placed.number() == pieces.lastKey()
                && (lane.lastSlot() == placed.piece().index().slots() - 1 || followsAllHeaders(placed))
                && isLikeTrailer(lane, placed.piece().file().head());
    }

    /** Whether its blocks all have one SCN and the numbers of their places. */
    static boolean isLikeTrailer(Lane lane, FileStart start) {
        long firstPlace = (start.kind() == FileStart.Kind.HEADLESS && lane.firstBlock() == lane.firstSlot())
                ? 0
                : 1L - start.slot();
        return lane.firstBlock() == firstPlace + lane.firstSlot()
                && lane.lastBlock() == firstPlace + lane.lastSlot()
                && lane.facts().oldestScn() == lane.facts().newestScn()
                && lane.facts().relativeFile() == 0;
    }

    private boolean followsAllHeaders(PlacedLane placed) {
        List<StoredFileHeader> headers = placed.piece().index().fileHeaders();
        return !headersFirst
                && metLaneBeforeHeader
                && !headers.isEmpty()
                && headers.get(headers.size() - 1).slot() < placed.lane().firstSlot();
    }

    /** Leaves out what comes after a fall in the numbers, or may be a later file's whose header is lost. */
    private List<PlacedLane> risingFromTheStart(DatafileBuilder builder, List<PlacedLane> lanes) {
        long[] lasts = {1, 1};
        int earlier = lanes.isEmpty() ? 0 : lanes.get(0).number();
        for (int i = 0; i < lanes.size(); i++) {
            PlacedLane lane = lanes.get(i);
            if (builder.admits(lane)) {
                long base = builder.base(lane.lane().tag());
                int kind = lane.isChecked() ? 0 : 1;
                if (mayChangeFile(lane, earlier, lane.number())
                        || base + lane.lane().firstBlock() <= lasts[kind]) {
                    return lanes.subList(0, i);
                }
                lasts[kind] = base + lane.lane().lastBlock();
                earlier = lane.number();
            }
        }
        return lanes;
    }

    /** Bigfiles with unchanged addresses all have tag 0, so past a missing piece it may be another file. */
    private boolean mayChangeFile(PlacedLane lane, int fromPiece, int toPiece) {
        return lane.lane().tag() == 0 && pieces.subMap(fromPiece, toPiece).size() < toPiece - fromPiece;
    }

    /** Unless it is encrypted, block 2 names its own file, which keeps a bigfile from running on into a smallfile's tag. */
    private static boolean isOf(FileHeader header, long headerTag, Lane lane) {
        long base = LaneTag.base(header, headerTag, lane.tag());
        LaneFacts facts = lane.facts();
        return base >= 0
                && (facts.spaceBlocks() == 0
                        || (base == 0
                                && (header.bigfile()
                                        || facts.relativeFile() == 0
                                        || facts.relativeFile() == header.relativeNumber())));
    }

    /**
     * A changed block keeps its old checksum or gets a new one, and one flipped bit can make either look like the
     * other. So the header and most of the lane must agree on which it is; otherwise the header is damaged.
     */
    private static @Nullable DatafileBuilder provenDraft(
            FileHeader header, StoredFileHeader fileHeader, List<PlacedLane> lanes) {
        DatafileBuilder recomputed = new DatafileBuilder(header, fileHeader.tag(), false);
        DatafileBuilder original = new DatafileBuilder(header, fileHeader.tag(), true);
        long lead = 0;
        for (PlacedLane lane : lanes) {
            lead += ((original.admits(lane) ? 1L : 0) - (recomputed.admits(lane) ? 1 : 0))
                    * lane.lane().count();
        }
        DatafileBuilder builder = lead > 0 || (lead == 0 && fileHeader.computedChecksum() > 0) ? original : recomputed;
        boolean agrees = fileHeader.computedChecksum() == StoredBlock.UNCHECKED
                || fileHeader.computedChecksum() == builder.rule().computedChecksum(fileHeader.tag());
        return agrees ? builder : null;
    }

    /** Leaves out what comes before a fall in the numbers: it belongs to an earlier file whose header is lost. */
    private List<PlacedLane> risingToTheEnd(DatafileBuilder builder, List<PlacedLane> lanes) {
        long[] firsts = {Long.MAX_VALUE, Long.MAX_VALUE};
        int later = lanes.isEmpty() ? 0 : lanes.get(lanes.size() - 1).number();
        int from = lanes.size();
        for (; from > 0; from--) {
            PlacedLane lane = lanes.get(from - 1);
            if (builder.admits(lane)) {
                long base = builder.base(lane.lane().tag());
                int kind = lane.isChecked() ? 0 : 1;
                if (mayChangeFile(lane, lane.number(), later)
                        || base + lane.lane().lastBlock() >= firsts[kind]) {
                    break;
                }
                firsts[kind] = base + lane.lane().firstBlock();
                later = lane.number();
            }
        }
        return lanes.subList(from, lanes.size());
    }

    private @Nullable DatafileBuilder earlierSections(DatafileBuilder builder, List<PlacedLane> lanes) {
        for (DatafileBuilder earlier : builders) {
            if (earlier.header().number() == builder.header().number()
                    && earlier.header().checkpoint().scn()
                            == builder.header().checkpoint().scn()
                    && lanes.stream().allMatch(lane -> !builder.admits(lane) || continues(earlier, lane))) {
                return earlier;
            }
        }
        return null;
    }

    /** With SECTION SIZE the header may come with the first section, and then nothing closes the others. */
    private void addLaterSections(DatafileBuilder builder) {
        for (PlacedLane lane : List.copyOf(open)) {
            if (lane.number() > builder.headerPiece()
                    && !isOfNoDatafile(lane)
                    && continues(builder, lane)
                    && builder.base(lane.lane().tag()) + lane.lane().lastBlock()
                            <= builder.header().blocks()) {
                builder.markSectioned();
                give(builder, List.of(lane));
            }
        }
    }

    private static boolean continues(DatafileBuilder builder, PlacedLane lane) {
        return builder.admits(lane)
                && builder.base(lane.lane().tag()) + lane.lane().firstBlock() > builder.lastBlock();
    }

    private void give(DatafileBuilder builder, List<PlacedLane> lanes) {
        Set<PlacedLane> given = Collections.newSetFromMap(new IdentityHashMap<>());
        for (PlacedLane lane : lanes) {
            if (!builder.admits(lane) || !builder.add(lane)) {
                damage.add(new PlacedDamage(lane.number(), lane.asDamage()));
            }
            given.add(lane);
        }
        open.removeAll(given);
    }
}
