package io.github.unrman.rman.envelope.set;

import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.SetStamps;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the headers, names and directory of a backup set say, as far as their layout has been learned from the sets
 * read so far. Real offsets would replace only {@link #of}.
 *
 * @param tag null if the header is destroyed
 * @param notBefore the earliest time at which the set may have begun, or null if that is not known
 * @param notAfter the latest such time, or null
 * @param recency probably higher for newer sets. It is good only for choosing what to read first
 * @param entries all that the directory lists, and perhaps more; null if it may list others
 */
public record SetFacts(
        @Nullable String tag,
        int blockSize,
        @Nullable LocalDateTime notBefore,
        @Nullable LocalDateTime notAfter,
        long recency,
        @Nullable List<EntryLayout.Entry> entries,
        Listing directory) {
    /** Asks a directory about one file, which needs less of its layout than listing it does. */
    public interface Listing {
        /** Whether it lists the file with a checkpoint between two SCNs, or null if that cannot be told. */
        @Nullable
        Boolean lists(int file, long fromScn, long toScn);
    }

    /**
     * @param listsAll whether the directories are known to list the whole set
     * @param nearby a time within years of the set's, since a name keeps only part of its stamp
     */
    static SetFacts of(
            PieceHeader first,
            List<Directory> directories,
            boolean listsAll,
            SetStamps stamps,
            EntryLayout layout,
            LocalDateTime nearby) {
        boolean headless = first.file().head().kind() == FileStart.Kind.HEADLESS;
        LocalDateTime latest = headless ? null : stamps.latest(first);
        Directory directory = directories.get(0);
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
                });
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
