package io.github.unrman.rman.version;

import io.github.unrman.block.Block;
import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.Tag;
import io.github.unrman.rman.index.Closing;
import io.github.unrman.rman.index.Damage;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.Lane;
import io.github.unrman.rman.index.LaneFacts;
import io.github.unrman.rman.index.PieceIndex;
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
    record PlacedDamage(int piece, Damage damage) {}

    private final SortedMap<Integer, IndexedPiece> pieces;
    private final List<PlacedLane> open = new ArrayList<>();
    private final List<Draft> drafts = new ArrayList<>();
    private final List<PlacedDamage> damage = new ArrayList<>();

    LaneJoiner(SortedMap<Integer, IndexedPiece> pieces) {
        this.pieces = pieces;
        for (Map.Entry<Integer, IndexedPiece> piece : pieces.entrySet()) {
            read(piece.getKey(), piece.getValue());
        }
        if (drafts.size() == 1) {
            addLaterSections(drafts.get(0));
        }
        // Spfiles and trailers are made of blocks that we do not know, and have no file header.
        open.removeIf(lane -> !lane.lane().facts().familiar());
    }

    List<Draft> drafts() {
        return drafts;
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
        for (Damage slots : index.damage()) {
            damage.add(new PlacedDamage(number, slots));
        }
        for (Lane lane : index.lanes()) {
            open.add(new PlacedLane(number, piece, lane));
        }
        for (Closing closing : index.closings()) {
            if (!close(number, piece, closing)) {
                damage.add(new PlacedDamage(number, Damage.unknown(closing.slot(), closing.slot())));
            }
        }
    }

    private boolean close(int number, IndexedPiece piece, Closing closing) {
        FileHeader header =
                FileHeader.read(Block.of(closing.header(), piece.format().bigEndian()));
        List<PlacedLane> lanes = new ArrayList<>();
        for (PlacedLane lane : open) {
            if (lane.position() < PlacedLane.position(number, closing.slot())
                    && isOf(header, closing.tag(), lane.lane())) {
                lanes.add(lane);
            }
        }
        Draft draft = provenDraft(header, closing, lanes);
        if (draft == null || header.blockSize() != piece.format().size()) {
            return false;
        }
        lanes = risingToTheEnd(draft, lanes);
        Draft earlier = earlierSections(draft, lanes);
        if (earlier == null) {
            drafts.add(draft);
        } else {
            draft = earlier;
            draft.markSectioned();
        }
        give(draft, lanes);
        draft.close(number, piece, closing);
        return true;
    }

    /** Block 2 names its own file, which keeps a bigfile from running on into a smallfile's tag. */
    private static boolean isOf(FileHeader header, long headerTag, Lane lane) {
        long base = Tag.base(header, headerTag, lane.tag());
        LaneFacts facts = lane.facts();
        return base >= 0
                && (facts.spaceBlocks() == 0
                        || (base == 0 && (header.bigfile() || facts.relativeFile() == header.relativeNumber())));
    }

    /**
     * A changed block keeps its old checksum or gets a new one, and one flipped bit can make either look like the
     * other. So the header and most of the lane must agree on which it is; otherwise the header is damaged.
     */
    private static @Nullable Draft provenDraft(FileHeader header, Closing closing, List<PlacedLane> lanes) {
        Draft recomputed = new Draft(header, closing.tag(), false);
        Draft original = new Draft(header, closing.tag(), true);
        long lead = 0;
        for (PlacedLane lane : lanes) {
            lead += ((original.admits(lane) ? 1L : 0) - (recomputed.admits(lane) ? 1 : 0))
                    * lane.lane().count();
        }
        Draft draft = lead > 0 || (lead == 0 && closing.residue() > 0) ? original : recomputed;
        boolean agrees =
                closing.residue() == StoredBlock.UNCHECKED || closing.residue() == draft.residue(closing.tag());
        return agrees ? draft : null;
    }

    /** Leaves out what comes before a fall in the numbers: it belongs to an earlier file whose header is lost. */
    private List<PlacedLane> risingToTheEnd(Draft draft, List<PlacedLane> lanes) {
        long[] firsts = {Long.MAX_VALUE, Long.MAX_VALUE};
        int later = lanes.isEmpty() ? 0 : lanes.get(lanes.size() - 1).number();
        int from = lanes.size();
        for (; from > 0; from--) {
            PlacedLane lane = lanes.get(from - 1);
            if (draft.admits(lane)) {
                long base = draft.base(lane.lane().tag());
                int kind = lane.isChecked() ? 0 : 1;
                // Bigfiles with unchanged addresses all have tag 0, so past a missing piece it may be another file.
                boolean broken = lane.lane().tag() == 0
                        && pieces.subMap(lane.number(), later).size() < later - lane.number();
                if (broken || base + lane.lane().lastBlock() >= firsts[kind]) {
                    break;
                }
                firsts[kind] = base + lane.lane().firstBlock();
                later = lane.number();
            }
        }
        return lanes.subList(from, lanes.size());
    }

    private @Nullable Draft earlierSections(Draft draft, List<PlacedLane> lanes) {
        for (Draft earlier : drafts) {
            if (earlier.header().number() == draft.header().number()
                    && earlier.header().checkpoint().scn()
                            == draft.header().checkpoint().scn()
                    && lanes.stream().allMatch(lane -> !draft.admits(lane) || continues(earlier, lane))) {
                return earlier;
            }
        }
        return null;
    }

    /** With SECTION SIZE the header may come with the first section, and then nothing closes the others. */
    private void addLaterSections(Draft draft) {
        for (PlacedLane lane : List.copyOf(open)) {
            if (lane.number() > draft.headerPiece()
                    && continues(draft, lane)
                    && draft.base(lane.lane().tag()) + lane.lane().lastBlock()
                            <= draft.header().blocks()) {
                draft.markSectioned();
                give(draft, List.of(lane));
            }
        }
    }

    private static boolean continues(Draft draft, PlacedLane lane) {
        return draft.admits(lane) && draft.base(lane.lane().tag()) + lane.lane().firstBlock() > draft.lastBlock();
    }

    private void give(Draft draft, List<PlacedLane> lanes) {
        Set<PlacedLane> given = Collections.newSetFromMap(new IdentityHashMap<>());
        for (PlacedLane lane : lanes) {
            if (!draft.admits(lane) || !draft.add(lane)) {
                damage.add(new PlacedDamage(lane.number(), lane.asDamage()));
            }
            given.add(lane);
        }
        open.removeAll(given);
    }
}
