package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.EmptyStream;
import io.github.unrman.rman.envelope.Entropy;
import io.github.unrman.rman.envelope.FirstPieces;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.PieceIndex;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for signs that an incremental lacks blocks although its lanes close. A full backup needs none of this, since
 * segments claim their blocks; but under an incremental, older blocks would fill any gap.
 */
public final class IncrementalProof {
    private static final int MAX_SLOTS_OF_PREFIX = 128;

    private final FirstPieces firsts = new FirstPieces();
    private final Set<BackupSet> sets = new LinkedHashSet<>();
    private final Map<IndexedPiece, Optional<String>> lostSlots = new HashMap<>();
    /** The tags of backups that cut a set into pieces that are no sections. RMAN does not do both in one command. */
    private final Set<String> withoutSections = new HashSet<>();

    /** Takes note of a backup that is read. With {@code full}, its set is known to start with its first piece. */
    public void learn(BackupDatafile link, boolean full) {
        BackupSet set = link.set();
        if (set != null) {
            sets.add(set);
            Sections sections = link.version().sections();
            if (sections.headerFirst() && !sections.proven() && set.chosen().size() > 1 && !link.isFlawed()) {
                withoutSections.add(set.tag());
            }
            if (set.flaws().isEmpty() && (full || set.grouping().numbered())) {
                firsts.learn(set.first(), set.grouping().counter());
            }
        }
    }

    /** Why a link of a chain cannot be taken for whole, or null. */
    public @Nullable String doubt(BackupDatafile link, BackupDatafile base) {
        if (link.set() == null) {
            return null;
        }
        if (link.version().sections().headerFirst()) {
            return "nothing marks the end of datafile " + link.header().number() + " in the incremental backup "
                    + link.version().origin();
        }
        boolean onlyLikeSections = !link.version().sections().proven() && withoutSections.contains(base.tag());
        if (!onlyLikeSections
                && link.version().sections().mayStopShortOf(base.version().sections())) {
            return "the last sections of datafile " + link.header().number() + " seem to be missing from "
                    + link.version().origin();
        }
        BackupSet set = link.set();
        if (!set.grouping().numbered() && !firsts.starts(set.first())) {
            return set.name() + " is a piece of an incremental backup, and may not be the first of its set";
        }
        List<IndexedPiece> pieces = set.chosen();
        for (IndexedPiece piece : pieces) {
            String lost = lostSlots
                    .computeIfAbsent(piece, each -> Optional.ofNullable(new SlotProof(each, sets).doubt()))
                    .orElse(null);
            if (lost != null) {
                return piece.name() + " is a piece of an incremental backup, and " + lost;
            }
        }
        // The file's header marks its end, unless more sections follow. Later pieces of its own set can be nothing
        // else.
        int header = pieces.indexOf(link.version().parts().get(0).piece());
        boolean proven = link.version().sections().proven();
        int open = proven || set.versions().size() == 1 ? pieces.size() : header;
        for (int i = 0; i < open; i++) {
            IndexedPiece piece = pieces.get(i);
            boolean closesSet = piece == pieces.get(pieces.size() - 1) && endsInHeader(piece.index());
            String unproved = closesSet || (i == header && !proven) ? null : unprovedEnd(piece, set);
            if (unproved != null && leavesRoom(link.version(), pieces.subList(0, i + 1))) {
                return piece.name() + " is a piece of an incremental backup, and " + unproved;
            }
        }
        return null;
    }

    /** Why a piece may lack its last blocks, or null. */
    private @Nullable String unprovedEnd(IndexedPiece piece, BackupSet set) {
        if (!showsItsEnd(piece, set.chosen()) && !hasCopyWithBlockZero(piece, set)) {
            return "nothing shows that it is not cut short: it has no block 0, and nothing after its last block";
        }
        if (endsInUnreadStream(piece)) {
            return "ends in blocks that look like those of a broken stream";
        }
        return mayEndInZeroedBlocks(piece, set.chosen())
                ? "ends in zeros that may have been written over its last blocks"
                : null;
    }

    /** Where the only unit of a stream is broken, its sound carriers pass for trailers, but they are full of noise. */
    private static boolean endsInUnreadStream(IndexedPiece piece) {
        StoredFile file = piece.file();
        long first = 1 + Math.max(piece.index().lastUsedSlot(), EmptyStream.slot(file));
        long end = piece.isCompressed() ? 0 : Math.min(piece.index().slots(), first + MAX_SLOTS_OF_PREFIX);
        return LongStream.range(first, end)
                .anyMatch(slot -> Entropy.hasNoise(file.bytes(), file.format(), slot, slot + 1)
                        && LaneTag.number(file.format()
                                        .at(
                                                piece.slots()
                                                        .copy(
                                                                slot
                                                                        * file.format()
                                                                                .size(),
                                                                file.format().size()),
                                                0))
                                == slot + 1 - file.head().slot());
    }

    private static boolean hasCopyWithBlockZero(IndexedPiece piece, BackupSet set) {
        return set.pieces().stream()
                .anyMatch(copy ->
                        copy.file().head().declaredSlots() == piece.index().slots());
    }

    /** Whether a block of the file could be missing between those in some first pieces and those in the rest. */
    private static boolean leavesRoom(StoredDatafile file, List<IndexedPiece> firstPieces) {
        long before = 1;
        long after = file.header().blocks() + 1;
        for (StoredLane lane : file.parts().subList(1, file.parts().size())) {
            if (firstPieces.contains(lane.piece())) {
                before = Math.max(before, Integer.toUnsignedLong(lane.blocks().last()));
            } else {
                after = Math.min(after, Integer.toUnsignedLong(lane.blocks().first()));
            }
        }
        return after > before + 1;
    }

    private static boolean endsInHeader(PieceIndex index) {
        return !index.fileHeaders().isEmpty()
                && index.fileHeaders().get(index.fileHeaders().size() - 1).slot() == index.lastUsedSlot();
    }

    /** A piece that is cut between two blocks is sound in every block, so something else must give its length. */
    private boolean showsItsEnd(IndexedPiece piece, List<IndexedPiece> set) {
        long slots = piece.index().slots();
        // MAXPIECESIZE makes all pieces but the last equally long.
        boolean ofFullSize = set.size() > 2
                && set.stream().allMatch(other -> other.index().slots() <= slots)
                && set.subList(0, set.size() - 1).stream()
                        .allMatch(other -> other.index().slots() == slots);
        return piece.file().head().statesLength(slots)
                || piece.index().envelope().framing() != null
                || hasTrailer(piece)
                || ofFullSize;
    }

    /** Zeros after a piece's last block are padding only as far as the set's last piece, which a header ends, has any. */
    private static boolean mayEndInZeroedBlocks(IndexedPiece piece, List<IndexedPiece> set) {
        PieceIndex last = set.get(set.size() - 1).index();
        // A last section need not have a header. Then the other pieces show how much padding is usual.
        List<IndexedPiece> models = endsInHeader(last) ? set.subList(set.size() - 1, set.size()) : set;
        long padding = models.stream()
                .filter(other ->
                        !other.name().equals(piece.name()) && other.index().lastUsedSlot() >= 0)
                .mapToLong(other -> other.index().slots() - 1 - other.index().lastUsedSlot())
                .min()
                .orElse(0);
        long used = piece.index().lastUsedSlot();
        long next = 1 + (used < 0 ? Directory.of(piece.file()).lastSlot(piece.file()) : used);
        if (piece.isCompressed() || piece.index().slots() - next <= padding) {
            return false;
        }
        BlockFormat format = piece.format();
        // A section with no blocks has no stream, and the index of one that has does not count its padding.
        long zeros = piece.index().slots() - next;
        return StoredBlock.isZero(format.at(piece.slots().copy(next * format.size(), format.size()), 0))
                && set.stream()
                        .noneMatch(other -> used < 0 && other.isCompressed() && endsInZeros(other.file(), zeros));
    }

    private static boolean endsInZeros(StoredFile file, long count) {
        int size = file.format().size();
        long slots = file.source().size() / size;
        return file.wrapper() == null
                && count < slots
                && LongStream.range(slots - count, slots)
                        .allMatch(slot ->
                                StoredBlock.isZero(file.format().at(file.bytes().copy(slot * size, size), 0)));
    }

    /** Whether anything follows its last block. Without blocks, it must be longer than another piece's directory. */
    private boolean hasTrailer(IndexedPiece piece) {
        long used = piece.index().lastUsedSlot();
        if (used < 0) {
            used = sets.stream()
                    .flatMap(set -> set.chosen().stream())
                    .filter(other -> other.index().lastUsedSlot() >= 0)
                    .findFirst()
                    .map(other -> Directory.of(other.file()).lastSlot(other.file()))
                    .orElse(Long.MAX_VALUE);
        }
        return piece.index().slots() - 1 > used;
    }
}
