package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.envelope.EmptyStream;
import io.github.unrman.rman.envelope.Entropy;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.FramingSearch;
import io.github.unrman.rman.envelope.LostFraming;
import io.github.unrman.rman.envelope.SharedPrefix;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.DamagedSlots;
import io.github.unrman.rman.index.Indexer;
import io.github.unrman.rman.index.LostStart;
import io.github.unrman.rman.index.PieceIndex;
import io.github.unrman.rman.index.SeekCache;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.rman.index.Survey;
import io.github.unrman.rman.index.SurveyedPiece;
import io.github.unrman.rman.index.Unproved;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Indexes a file under the envelope that its blocks prove. */
public final class EnvelopeSearch {
    private EnvelopeSearch() {}

    /** The listener takes counts of stored bytes as they are done. The other files may settle what this one cannot. */
    public static PieceIndex index(StoredFile file, List<StoredFile> others, int threads, LongConsumer progress) {
        Indexer indexer = new Indexer(file, threads, progress);
        boolean piece =
                file.head().kind() == FileStart.Kind.PIECE || file.head().kind() == FileStart.Kind.HEADLESS;
        PieceIndex index = piece ? prove(file, others, indexer) : indexer.measure();
        indexer.finish();
        return index;
    }

    /** A survey of a piece, or null if it is too small for one, or has to be read through to be understood. */
    public static @Nullable SurveyedPiece survey(StoredFile file, Seeking seeking, SeekCache cache) {
        FramingSearch.Result found = FramingSearch.find(file, hypothesis -> {});
        if (found.framing() == null
                ? file.source().size() < seeking.leastPlainBytes()
                : LostStart.isShort(file) || LostStart.find(file, found.framing()) >= 0) {
            return null;
        }
        try {
            SurveyedPiece survey = Survey.of(file, found.framing(), seeking, cache);
            boolean mayHideStream = found.framing() == null
                    && (found.lastTried() > survey.index().lastUsedSlot() || lateFraming(file, survey.index()) != null);
            return mayHideStream ? null : survey;
        } catch (Unproved e) {
            return null;
        }
    }

    private static @Nullable Framing lateFraming(StoredFile file, PieceIndex plain) {
        for (long slot : plain.endsOfPlainBlocks()) {
            Framing late =
                    FramingSearch.findFrom(file, Math.max(slot, file.head().slot() + 1), hypothesis -> {});
            if (late != null) {
                return late;
            }
        }
        return null;
    }

    private static PieceIndex prove(StoredFile file, List<StoredFile> others, Indexer indexer) {
        FramingSearch.Result found = FramingSearch.find(file, hypothesis -> {});
        PieceIndex index = indexer.indexAs(SharedPrefix.takenInto(found.framing(), file, others));
        Framing late = found.framing() == null ? lateFraming(file, index) : null;
        if (late != null) {
            return indexer.indexAs(SharedPrefix.takenInto(late, file, others));
        }
        if (found.framing() == null && isUnreadable(file, index)) {
            index = index.withFlaw(Envelope.UNREADABLE);
        } else if (found.framing() == null
                && index.flaw() == null
                && found.lastTried() > index.lastUsedSlot()
                && EmptyStream.slot(file) < 0) {
            index = index.withFlaw("its compressed data is damaged or cut short at its start");
        }
        // Damage in the first chunk hides the framing, or leaves several that cannot be told apart.
        boolean hidden = found.framing() == null
                ? index.fileHeaders().isEmpty()
                        && (index.flaw() != null || file.head().kind() == FileStart.Kind.HEADLESS)
                : file.head().kind() == FileStart.Kind.HEADLESS
                        || (index.flaw() != null && index.stretches().size() <= 1);
        hidden &= !PieceIndex.EXPANDS_WITHOUT_END.equals(index.flaw());
        long first = found.framing() == null
                ? index.lastNamedSlot() + 1
                : found.framing().firstSlot();
        // The slot in which the damage ends may hold a chunk, but has no carrier header to go by.
        for (long slot = first;
                hidden && file.wrapper() == null && slot <= first + (found.framing() == null ? 0 : 1);
                slot++) {
            Framing later = LostFraming.find(file, slot);
            PieceIndex resumed = later == null ? index : indexer.indexAs(later);
            index = resumed.blockCount() > index.blockCount() ? resumed : index;
        }
        return index;
    }

    private static boolean isUnreadable(StoredFile file, PieceIndex index) {
        long unexplained = index.otherBlocks();
        for (DamagedSlots damage : index.damage()) {
            unexplained += damage.lastSlot() - damage.firstSlot() + 1;
        }
        boolean noLanes = index.lanes().stream().allMatch(lane -> LaneJoiner.isLikeTrailer(lane, file.head()));
        return index.fileHeaders().isEmpty()
                && index.logs().isEmpty()
                && (noLanes || !index.damage().isEmpty())
                && unexplained > (noLanes ? 0 : index.slots() / 4)
                // The carrier of an empty stream may have a long header that looks random.
                && Entropy.hasNoise(file.bytes(), file.format(), EmptyStream.slot(file) + 1, index.slots());
    }
}
