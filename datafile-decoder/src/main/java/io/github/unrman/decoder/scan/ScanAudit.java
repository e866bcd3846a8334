package io.github.unrman.decoder.scan;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares the blocks that all splits of a scan found with those that its segments claim. */
public final class ScanAudit {
    private final RowScan scan;
    private final ScanCounts total;
    private final BlockSet missing = new BlockSet();
    private final BlockSet unwritten = new BlockSet();

    private ScanAudit(RowScan scan, List<ScanCounts> splits) {
        this.scan = scan;
        total = ScanCounts.sum(splits);
    }

    public static ScanAudit of(RowScan scan, List<ScanCounts> splits) {
        ScanAudit audit = new ScanAudit(scan, splits);
        audit.findGaps();
        return audit;
    }

    private void findGaps() {
        for (ClaimedRange claim : scan.scanned()) {
            for (BlockRange gap : total.found.gapsIn(claim.range())) {
                for (BlockRange absent : total.damaged.gapsIn(gap)) {
                    boolean inFlux = claim.mayBeUnwritten()
                            || total.reused.gapsIn(absent).isEmpty();
                    (inFlux ? unwritten : missing).add(absent);
                }
            }
        }
    }

    /** The most columns that any row stored. */
    int widest() {
        return total.widest;
    }

    /** What damage has cost. Unless this is a salvage, any is refused. */
    public List<String> damage() {
        List<String> losses = new ArrayList<>();
        scan.parts().forEach(part -> losses.addAll(part.map().losses()));
        if (!missing.isEmpty()) {
            String cause = count(missing.size(), "block") + " that the segment needs "
                    + (missing.size() == 1 ? "is" : "are") + " missing from the sources: " + missing;
            if (!scan.options().salvage()) {
                throw Refusal.of(
                        Reason.MISSING,
                        cause + " (" + originOf(missing) + ")",
                        Remedy.add("the rest of the file or backup set"),
                        Remedy.SALVAGE);
            }
            losses.add(cause);
        }
        if (!total.damaged.isEmpty()) {
            losses.add(count(total.damaged.size(), "damaged block") + ": " + total.damaged + "; " + total.firstDefect);
        }
        if (total.rowsDamaged > 0) {
            losses.add(count(total.rowsDamaged, "row") + " with a damaged part; " + total.firstLostRow);
        }
        return losses;
    }

    /**
     * Ends the scan.
     *
     * @param otherDoubts what else keeps the rows from being exact
     * @param otherLosses what else is known to be lost
     */
    ScanReport conclude(List<String> otherDoubts, List<String> otherLosses) {
        List<String> losses = damage();
        losses.addAll(otherLosses);
        List<String> leftOut = leftOut();
        List<String> doubts = new ArrayList<>(otherDoubts);
        if (total.undecidedPieces > 0) {
            doubts.add(count(total.undecidedPieces, "row piece") + " locked by a transaction whose outcome is unknown");
        }
        if (total.newerBlocks > 0) {
            doubts.add(count(total.newerBlocks, "block") + " newer than that SCN");
        }
        if (total.maybeStale > 0) {
            doubts.add(count(total.maybeStale, "block")
                    + " that may have been copied before the segment took it into use");
        }
        if (doubts.isEmpty() && total.rowsInDoubt > 0) {
            doubts.add(count(total.rowsInDoubt, "row") + " with a part that may be newer than that SCN");
        }
        doubts.addAll(leftOut);
        if (!doubts.isEmpty() && !scan.options().asStored()) {
            throw Refusal.unsettled("the rows cannot be shown to be committed as of SCN "
                    + scan.moment().scn() + ": " + String.join("; ", doubts)
                    + (total.unsettledCause == null ? "" : ". Undo cannot settle this: " + total.unsettledCause));
        }
        losses.addAll(leftOut);
        BlockSet lost = new BlockSet();
        List.of(missing, unwritten, total.damaged).forEach(lost::addAll);
        return new ScanReport(
                total.rows,
                scan.moment(),
                doubts.isEmpty() && losses.isEmpty() && !scan.options().deleted(),
                total.rowsInDoubt,
                total.undecidedPieces,
                total.newerBlocks,
                losses,
                lost.ranges());
    }

    /** The blocks and rows that were left out because they were changing while they were copied. */
    public List<String> leftOut() {
        List<String> leftOut = new ArrayList<>();
        if (!unwritten.isEmpty()) {
            leftOut.add(
                    count(unwritten.size(), "block") + " first written, or used anew, during the backup: " + unwritten);
        }
        if (total.rowsInFlux > 0) {
            leftOut.add(
                    count(total.rowsInFlux, "row") + " whose parts are of different moments; " + total.firstLostRow);
        }
        return leftOut;
    }

    private String originOf(BlockSet blocks) {
        Set<Integer> files = blocks.ranges().stream().map(BlockRange::file).collect(Collectors.toSet());
        return scan.scanned().stream()
                .map(ClaimedRange::file)
                .filter(file -> files.contains(file.number()))
                .map(Datafile::origin)
                .distinct()
                .collect(Collectors.joining(", "));
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
