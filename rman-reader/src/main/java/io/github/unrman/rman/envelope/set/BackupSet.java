package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.Grouping;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.StartScns;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A backup set, put together from the best copy of each piece. */
public final class BackupSet {
    private static final long MAX_SPFILE_PIECE_BYTES = 4 << 20;

    private final SortedMap<Integer, List<PieceHeader>> copies;
    private final Grouping grouping;
    private final SetAssembly best;
    private final List<StoredDatafile> versions;
    private final List<StoredDatafile> spares = new ArrayList<>();
    private final List<String> flaws;
    private @Nullable List<StartScns> starts;

    /** @param others the set as other copies give it, for the blocks that are damaged in the best */
    BackupSet(
            SortedMap<Integer, List<PieceHeader>> copies,
            Grouping grouping,
            SetAssembly best,
            List<SetAssembly> others) {
        this.copies = copies;
        this.grouping = grouping;
        this.best = best;
        versions = best.versions();
        for (SetAssembly other : others) {
            spares.addAll(other.versions());
        }
        flaws = new ArrayList<>(best.flaws());
        if (seemsToHoldConfiguration()) {
            flaws.clear();
        } else if (flaws.isEmpty() && versions.isEmpty() && !holdsLogs() && !holdsControlFile()) {
            flaws.add(name() + " has no blocks that can be read after its directory");
        }
    }

    public String name() {
        return first().file().name();
    }

    public String tag() {
        return first().file().head().database().tag();
    }

    /** Every copy of every piece, by piece number. */
    public List<PieceHeader> pieces() {
        return copies.values().stream().flatMap(List::stream).toList();
    }

    /** The copy of each piece that is read. */
    public List<IndexedPiece> chosen() {
        return List.copyOf(best.pieces().values());
    }

    public List<StoredDatafile> versions() {
        return versions;
    }

    void addFlaw(String flaw) {
        flaws.add(flaw);
    }

    /** Why the set is not whole; empty if it is. */
    public List<String> flaws() {
        return flaws;
    }

    public String describeFlaws() {
        return "the backup set of " + name() + " is not whole: " + String.join("; ", flaws);
    }

    /** Whether it is made of archived logs, which never share a set with datafiles. */
    public boolean holdsLogs() {
        return first().file().format().size() < BlockFormat.SMALLEST_IN_DATAFILES
                || (versions.isEmpty()
                        && chosen().stream()
                                .anyMatch(piece -> !piece.index().logs().isEmpty()));
    }

    SortedMap<Integer, List<PieceHeader>> copies() {
        return copies;
    }

    SetAssembly assembly() {
        return best;
    }

    List<PlacedLane> unclosed() {
        return best.unclosed();
    }

    List<StoredDatafile> spares() {
        return spares;
    }

    PieceHeader first() {
        return firstCopies().get(0);
    }

    Grouping grouping() {
        return grouping;
    }

    /** Only the first piece lists the whole set, and a piece that nothing numbers may be a later one. */
    boolean hasWholeDirectory() {
        return hasFirstPiece() && (grouping.numbered() || flaws.isEmpty() || versions.isEmpty());
    }

    /** Whether blocks that no header closed are of this smallfile, and newer than its checkpoint. */
    public boolean hasNewerBlocksOf(FileHeader file) {
        return !file.bigfile()
                && unclosed().stream()
                        .map(lane -> lane.lane().facts())
                        .anyMatch(facts -> facts.newestScn() > file.checkpoint().scn()
                                && facts.relativeFile() == file.relativeNumber());
    }

    /** For salvage, the files that its open lanes make, numbered from {@code firstNumber}. */
    public List<StoredDatafile> headerlessFiles(@Nullable FileHeader model, int firstNumber) {
        return HeaderlessFiles.of(unclosed(), model, firstNumber);
    }

    public boolean hasFirstPiece() {
        return copies.firstKey() == 1;
    }

    /** Whether a whole small file may lie where it is damaged, or where it was not read. */
    public boolean mayHideFile() {
        return best.hasUnexplainedDamage() || isSurveyed();
    }

    /** Whether any of its pieces was not read through. */
    public boolean isSurveyed() {
        for (IndexedPiece piece : best.pieces().values()) {
            if (piece.map() != null) {
                return true;
            }
        }
        return false;
    }

    /** The first piece's directory, from any copy that has it. */
    Directory directory() {
        Directory directory = first().directory();
        for (PieceHeader copy : firstCopies()) {
            directory = directory.isSound() ? directory : copy.directory();
        }
        Framing framing = chosen().get(0).index().envelope().framing();
        return framing == null ? directory : directory.before(first().file(), framing.firstSlot());
    }

    /** Those of each of its files. */
    List<StartScns> starts() {
        if (starts == null) {
            List<StartScns.Bounds> bounds = new ArrayList<>();
            for (StoredDatafile version : versions) {
                bounds.add(
                        new StartScns.Bounds(version.header(), version.facts().oldestDataScn()));
            }
            starts = bounds.isEmpty() ? List.of() : StartScns.of(directory(), bounds);
        }
        return starts;
    }

    /** The latest SCN in any of its blocks. */
    public long newestScn() {
        long newest = 0;
        for (IndexedPiece piece : chosen()) {
            for (Lane lane : piece.index().lanes()) {
                newest = Math.max(newest, lane.facts().newestScn());
            }
        }
        return newest;
    }

    /**
     * Whether it may be an autobackup. Of the blocks of control files and spfiles nothing is known but their size, so
     * only the directory can show that such a set held a datafile.
     */
    public boolean seemsToHoldConfiguration() {
        IndexedPiece piece = chosen().get(0);
        return versions.isEmpty()
                && copies.size() == 1
                && hasFirstPiece()
                && piece.file().head().kind() == FileStart.Kind.PIECE
                && piece.format().size() == BlockFormat.OF_SPFILES
                && (piece.isCompressed() || isUncut(piece))
                && (piece.index().damage().isEmpty() || piece.file().source().size() <= MAX_SPFILE_PIECE_BYTES)
                && unclosed().isEmpty();
    }

    private boolean isUncut(IndexedPiece piece) {
        long slots = piece.index().slots();
        return piece.file().source().size() % piece.format().size() == 0
                && piece.file().head().declaredSlots() <= slots
                && directory().isSound();
    }

    private boolean holdsControlFile() {
        return chosen().stream()
                .anyMatch(piece -> piece.index().otherBlocks() > 0
                        && piece.index().damage().isEmpty());
    }

    private List<PieceHeader> firstCopies() {
        return copies.values().iterator().next();
    }
}
