package io.github.unrman.rman;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.RecoveryAreaName;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.version.RestoreCriteria;
import io.github.unrman.rman.version.ServedFile;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The files that should be pieces or datafiles, by their blocks or their names, and that have no sound header. */
final class UnreadableFiles {
    private final List<String> obstacles = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();

    UnreadableFiles(SourceFiles sourceFiles, List<ServedFile> served, RestoreCriteria criteria) {
        SortedSet<LocalDateTime> times = new TreeSet<>();
        for (ServedFile file : served) {
            times.add(file.datafile().header().checkpoint().time());
        }
        List<StoredFile> headless = sourceFiles.headless();
        for (StoredFile file : sourceFiles.files()) {
            boolean foreign = file.head().kind() == FileStart.Kind.FOREIGN;
            if (foreign || headless.contains(file)) {
                judge(file, foreign, times, criteria);
            }
        }
    }

    /** Those that may hold something newer than what is read. */
    List<String> obstacles() {
        return obstacles;
    }

    /** Those with nothing of Oracle's left in them that seem to belong to the backup that is read, or to a newer one. */
    List<String> gaps() {
        return gaps;
    }

    private void judge(
            StoredFile file, boolean foreign, SortedSet<LocalDateTime> checkpoints, RestoreCriteria criteria) {
        RecoveryAreaName managed = RecoveryAreaName.parse(file.name());
        if (managed != null && !(managed.holdsDatafiles() && criteria.allowsTag(managed.tag()))) {
            return;
        }
        LocalDateTime begun = checkpoints.isEmpty() ? null : file.namedTime(checkpoints.last());
        String doubt =
                file.name() + " looks like a backup piece or datafile, but its header is damaged or not yet written";
        if (begun == null) {
            if (!foreign || managed != null) {
                obstacles.add(doubt);
            }
        } else if (criteria.untilTime() == null || !begun.isAfter(criteria.untilTime())) {
            if (!begun.isBefore(foreign ? checkpoints.last() : checkpoints.first())) {
                obstacles.add(doubt);
            }
            if (foreign && begun.plus(Checkpoint.ONE_BACKUP).isAfter(checkpoints.last())) {
                gaps.add(doubt);
            }
        }
    }
}
