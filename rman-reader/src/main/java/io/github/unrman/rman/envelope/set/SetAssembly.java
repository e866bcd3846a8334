package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.LaneRule;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.LogRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import org.roaringbitmap.RoaringBitmap;

/** A backup set as one choice of copies gives it: its datafiles, and everything that is wrong with it. */
final class SetAssembly {
    private static final int MAX_NAMED_LANES = 8;

    private final SortedMap<Integer, IndexedPiece> pieces;
    private final List<DatafileBuilder> builders;
    private final List<PlacedLane> unclosed = new ArrayList<>();
    private final List<String> flaws = new ArrayList<>();
    private final List<LaneJoiner.PlacedDamage> unexplained = new ArrayList<>();
    private int damageCount;

    SetAssembly(SortedMap<Integer, IndexedPiece> pieces) {
        this.pieces = pieces;
        LaneJoiner joiner = LaneJoiner.of(pieces);
        builders = joiner.builders();
        for (LaneJoiner.PlacedDamage damage : joiner.damage()) {
            if (!explain(damage)) {
                unexplained.add(damage);
            }
        }
        for (PlacedLane lane : joiner.unclosed()) {
            // A block with a flipped tag forms a lane of its own.
            boolean stray =
                    lane.lane().count() == 1 && explain(new LaneJoiner.PlacedDamage(lane.number(), lane.asDamage()));
            if (!stray) {
                unclosed.add(lane);
            }
        }
        findMissingPieces();
        if (builders.size() == 1 && builders.get(0).lacksLastSections(pieces.lastKey())) {
            long end = PlacedLane.endOfPiece(pieces.lastKey());
            lose("the sections after piece " + pieces.lastKey() + " are missing", end, end);
        }
        for (PlacedLane lane : unclosed) {
            // Its blocks could be any file's if it is unclosed only because their tags are damaged.
            unexplained.add(new LaneJoiner.PlacedDamage(lane.number(), lane.asDamage()));
        }
        nameUnclosed();
        for (LaneJoiner.PlacedDamage damage : unexplained) {
            builders.forEach(builder -> builder.damage(gap(builder, damage)));
        }
    }

    SortedMap<Integer, IndexedPiece> pieces() {
        return pieces;
    }

    List<String> flaws() {
        return flaws;
    }

    /** Whether it has damage that may hide a whole small file. */
    boolean hasUnexplainedDamage() {
        return !unexplained.isEmpty();
    }

    /** Lower is better. */
    long trouble() {
        return ((long) (flaws.size() + unclosed.size()) << Integer.SIZE) + damageCount;
    }

    /** Of two groupings without trouble, the one that cuts fewer files and logs in two is right. */
    long fileCount() {
        Set<Long> logs = new HashSet<>();
        for (IndexedPiece piece : pieces.values()) {
            for (LogRun run : piece.index().logs()) {
                logs.add(run.sequence());
            }
        }
        return (long) builders.size() + logs.size();
    }

    List<PlacedLane> unclosed() {
        return unclosed;
    }

    List<LaneRule> rules() {
        List<LaneRule> rules = new ArrayList<>();
        for (DatafileBuilder builder : builders) {
            rules.add(builder.rule());
        }
        return rules;
    }

    List<StoredDatafile> versions() {
        String origin = pieces.values().iterator().next().name() + (pieces.size() > 1 ? " and its set" : "");
        List<StoredDatafile> versions = new ArrayList<>();
        for (DatafileBuilder builder : builders) {
            versions.add(builder.finish(origin, builders.size() == 1 ? pieces.lastKey() : Integer.MAX_VALUE, pieces));
        }
        return versions;
    }

    /** Marks the blocks that a damaged slot can be shown to have held, and returns whether there are any. */
    private boolean explain(LaneJoiner.PlacedDamage placed) {
        damageCount++;
        boolean explained = false;
        for (DatafileBuilder builder : placed.damage().isUnknown() ? List.<DatafileBuilder>of() : builders) {
            RoaringBitmap blocks = builder.explain(placed.damage(), gap(builder, placed));
            builder.damage(blocks);
            explained |= !blocks.isEmpty();
        }
        return explained;
    }

    private static RoaringBitmap gap(DatafileBuilder builder, LaneJoiner.PlacedDamage placed) {
        return builder.gap(
                PlacedLane.position(placed.piece(), placed.damage().firstSlot()),
                PlacedLane.position(placed.piece(), placed.damage().lastSlot()));
    }

    private void findMissingPieces() {
        int expected = 1;
        for (Map.Entry<Integer, IndexedPiece> entry : pieces.entrySet()) {
            int number = entry.getKey();
            if (number > expected) {
                String which = number == expected + 1
                        ? "piece " + expected + " is"
                        : "pieces " + expected + " to " + (number - 1) + " are";
                lose(which + " missing", PlacedLane.position(expected, 0), PlacedLane.endOfPiece(number - 1));
            }
            String flaw = entry.getValue().index().flaw();
            if (flaw != null) {
                lose(
                        entry.getValue().name() + ": " + flaw,
                        PlacedLane.endOfPiece(number),
                        PlacedLane.endOfPiece(number));
            }
            if (entry.getValue().file().head().kind() == FileStart.Kind.HEADLESS) {
                lose(
                        entry.getValue().name() + ": its start is destroyed",
                        PlacedLane.position(number, 0),
                        PlacedLane.position(number, 0));
            }
            expected = number + 1;
        }
    }

    private void lose(String flaw, long from, long to) {
        if (builders.size() == 1
                && unclosed.isEmpty()
                && from > PlacedLane.endOfPiece(builders.get(0).headerPiece())) {
            // What is lost after the only file's header can only be more sections of that file.
            builders.get(0).markSectioned();
        }
        StringJoiner held = new StringJoiner(", ", " (it may hold ", ")").setEmptyValue("");
        for (DatafileBuilder builder : builders) {
            RoaringBitmap gap = builder.gap(from, to);
            builder.lose(from, to);
            if (!gap.isEmpty()) {
                long first = Integer.toUnsignedLong(gap.first());
                long count = Integer.toUnsignedLong(gap.last()) - first + 1;
                held.add(new BlockRange(builder.header().number(), first, count).toString());
            }
        }
        flaws.add(flaw + held);
    }

    private void nameUnclosed() {
        Map<Long, PlacedLane> lasts = new LinkedHashMap<>();
        Map<Long, Integer> files = new HashMap<>();
        for (PlacedLane lane : unclosed) {
            lasts.put(lane.lane().tag(), lane);
            files.merge(
                    lane.lane().tag(), lane.lane().facts().relativeFile(), (first, next) -> first != 0 ? first : next);
        }
        for (PlacedLane last : lasts.values().stream().limit(MAX_NAMED_LANES).toList()) {
            int relative = files.getOrDefault(last.lane().tag(), 0);
            flaws.add((relative == 0 ? "a datafile" : "the datafile with relative number " + relative)
                    + " stops at block " + last.lane().lastBlock() + " in "
                    + last.piece().name()
                    + ": its later blocks and its header are missing");
        }
    }
}
