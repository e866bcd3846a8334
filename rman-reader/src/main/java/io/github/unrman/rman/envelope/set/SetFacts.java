package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.SetStamps;
import io.github.unrman.rman.envelope.StartScns;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexedPiece;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that had to be guessed about a backup set: how its pieces are stored, and what its headers, names and directory
 * say, as far as their layout has been learned from the sets read so far. Real offsets would replace only {@link #of}
 * and the searches that feed it.
 *
 * @param tag null if the header is destroyed
 * @param notBefore the earliest time at which the set may have begun, or null if that is not known
 * @param notAfter the latest such time, or null
 * @param recency probably higher for newer sets. It is good only for choosing what to read first
 * @param entries all that the directory lists, and perhaps more; null if it may list others
 * @param envelopes that of each piece that is read; empty until the pieces are indexed
 * @param starts those of each of its files, in the set's order; empty until the pieces are indexed
 */
public record SetFacts(
        @Nullable String tag,
        int blockSize,
        @Nullable LocalDateTime notBefore,
        @Nullable LocalDateTime notAfter,
        long recency,
        @Nullable List<EntryLayout.Entry> entries,
        Listing directory,
        Map<StoredFile, Envelope> envelopes,
        List<StartScns> starts) {
    /** Asks a directory about one file, which needs less of its layout than listing it does. */
    public interface Listing {
        /** Whether it lists the file with a checkpoint between two SCNs, or null if that cannot be told. */
        @Nullable
        Boolean lists(int file, long fromScn, long toScn);
    }

    /**
     * @param set null until the pieces are indexed
     * @param nearby a time within years of the set's, since a name keeps only part of its stamp
     */
    static SetFacts of(
            PieceHeader first,
            List<Directory> directories,
            @Nullable BackupSet set,
            SetStamps stamps,
            EntryLayout layout,
            LocalDateTime nearby) {
        boolean headless = first.file().head().kind() == FileStart.Kind.HEADLESS;
        LocalDateTime latest = headless ? null : stamps.latest(first);
        Directory directory = directories.get(0);
        boolean listsAll = set != null && set.hasWholeDirectory();
        Map<StoredFile, Envelope> envelopes = new HashMap<>();
        for (IndexedPiece piece : set == null ? List.<IndexedPiece>of() : set.chosen()) {
            envelopes.put(piece.file(), piece.index().envelope());
        }
        return new SetFacts(
                headless ? null : first.file().head().database().tag(),
                first.file().format().size(),
                stamps.earliest(first),
                latest != null ? latest : first.file().namedTime(nearby),
                stamps.guess(first),
                entries(directories, layout),
                (file, from, to) -> {
                    Boolean listed = directory.isSound() ? layout.lists(directory, file, from, to) : null;
                    return (listed != null && (listed || listsAll)) ? listed : null;
                },
                envelopes,
                set == null ? List.of() : set.starts());
    }

    public boolean begunAfter(LocalDateTime time) {
        return notBefore != null && notBefore.isAfter(time);
    }

    private static @Nullable List<EntryLayout.Entry> entries(List<Directory> directories, EntryLayout layout) {
        List<EntryLayout.Entry> all = new ArrayList<>();
        for (Directory directory : directories) {
            List<EntryLayout.Entry> entries = directory.isSound() ? layout.entries(directory) : null;
            if (entries == null) {
                return null;
            }
            all.addAll(entries);
        }
        return all.isEmpty() ? null : all;
    }
}
