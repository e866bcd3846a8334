package io.github.unrman.rman.version;

import io.github.unrman.block.Scn;
import io.github.unrman.block.source.Sequel;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.PieceFamily;
import io.github.unrman.rman.envelope.set.SetFacts;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that the newest backup lacks, by the backup before. One BACKUP command has one tag and holds each file
 * once, however long it takes. So where most files of a command have been backed up again, a set with the rest is absent.
 */
final class LeftBehind {
    /** Under one tag, a set is of the earlier backup if it is this many times nearer to that than to the later one. */
    private static final int NEARER = 4;

    private static final int ROOT_SYSTEM_FILE = 1;

    /** A backup of a file that a newer one has replaced. */
    private record Replaced(
            BackupDatafile by, long checkpoint, @Nullable LocalDateTime time) {}

    private final Map<Integer, BackupDatafile> chosen = new HashMap<>();
    private final Map<String, List<Replaced>> replacedByTag = new HashMap<>();
    private final Set<Long> replacedCheckpoints = new HashSet<>();
    private final Set<Object> partlyReplaced = new HashSet<>();

    private LeftBehind() {}

    /** By file number. Some that are left behind may only be read-only, which the dictionary tells. */
    static Map<Integer, Sequel> among(DatabaseBackups repository, ChosenChains choice) {
        LeftBehind search = new LeftBehind();
        Map<Object, List<BackupDatafile>> bySet = new HashMap<>();
        for (IncrementalChain chain : choice.chains().values()) {
            search.chosen.put(chain.top().header().number(), chain.top());
            bySet.putIfAbsent(setOf(chain.top()), new ArrayList<>());
            Objects.requireNonNull(bySet.get(setOf(chain.top()))).add(chain.top());
        }
        Map<Integer, Sequel> files = new HashMap<>();
        if (bySet.size() > 1) {
            search.findReplaced(repository, choice);
        }
        for (List<BackupDatafile> set : bySet.values()) {
            BackupDatafile newest = set.get(0);
            for (BackupDatafile file : set) {
                newest = file.checkpoint() > newest.checkpoint() ? file : newest;
            }
            Map<Integer, BackupDatafile> repeated = search.repeatedWithout(newest);
            long scn = Scn.NONE;
            for (BackupDatafile file : repeated.values()) {
                scn = Math.min(scn, file.checkpoint());
            }
            boolean sameContainers = search.hasSameContainers(repeated, newest);
            for (BackupDatafile file : set) {
                boolean shared = search.replacedCheckpoints.contains(file.checkpoint());
                files.put(file.header().number(), new Sequel(scn, sameContainers, shared));
            }
        }
        return files;
    }

    private void findReplaced(DatabaseBackups repository, ChosenChains choice) {
        for (List<BackupDatafile> file : repository.datafileBackups().values()) {
            for (BackupDatafile backup : file) {
                if (choice.isOnPath(backup.header())
                        && note(backup.header().number(), backup.checkpoint(), backup.tag(), timeOf(backup))) {
                    partlyReplaced.add(setOf(backup));
                    replacedCheckpoints.add(backup.checkpoint());
                }
            }
        }
        for (PieceFamily family : repository.unread()) {
            SetFacts facts = family.mayHoldDatafiles() ? repository.facts(family) : null;
            if (facts != null && facts.tag() != null && facts.entries() != null) {
                for (EntryLayout.Entry entry : facts.entries()) {
                    if (note(entry.file(), entry.checkpoint(), facts.tag(), facts.notAfter())
                            && isOnlyReading(entry, facts.entries())) {
                        replacedCheckpoints.add(entry.checkpoint());
                    }
                }
            }
        }
    }

    /** A directory may also seem to give a file its neighbour's checkpoint. */
    private static boolean isOnlyReading(EntryLayout.Entry entry, List<EntryLayout.Entry> all) {
        for (EntryLayout.Entry other : all) {
            if (other.file() == entry.file() && other.checkpoint() != entry.checkpoint()) {
                return false;
            }
        }
        return true;
    }

    private boolean note(int file, long checkpoint, String tag, @Nullable LocalDateTime time) {
        BackupDatafile newest = chosen.get(file);
        if (newest == null || checkpoint >= newest.checkpoint()) {
            return false;
        }
        replacedByTag.putIfAbsent(tag, new ArrayList<>());
        return Objects.requireNonNull(replacedByTag.get(tag)).add(new Replaced(newest, checkpoint, time));
    }

    /**
     * The newer backups of the files that were backed up with one, by number. None after an extra backup of a few files,
     * which repeats neither most files nor, set for set, half of the sets.
     */
    private Map<Integer, BackupDatafile> repeatedWithout(BackupDatafile file) {
        Map<Integer, BackupDatafile> repeatedFiles = new HashMap<>();
        Set<Object> repeatedSets = new HashSet<>();
        long start = file.checkpoint();
        for (Replaced other : replacedByTag.getOrDefault(file.tag(), List.of())) {
            if (isOfOneBackup(file, other)) {
                repeatedFiles.put(other.by.header().number(), other.by);
                repeatedSets.add(setOf(other.by));
                start = other.by.tag().equals(file.tag()) ? Math.min(start, other.checkpoint) : start;
            }
        }
        if (repeatedFiles.isEmpty()) {
            return repeatedFiles;
        }
        int otherFiles = 0;
        Set<Object> otherSets = new HashSet<>();
        for (BackupDatafile other : chosen.values()) {
            // Files that have long been read-only may have the tag too.
            boolean ofThen = other.checkpoint() >= start || !other.header().isClosed();
            if (other.tag().equals(file.tag()) && ofThen && !repeatedSets.contains(setOf(other))) {
                otherFiles++;
                otherSets.add(setOf(other));
            }
        }
        boolean most = repeatedFiles.size() > otherFiles
                || (!partlyReplaced.contains(setOf(file)) && repeatedSets.size() >= otherSets.size());
        return most ? repeatedFiles : Map.of();
    }

    /** PDBs may take turns. Then the later backup lacks the root, or has a PDB that the earlier one passed over. */
    private boolean hasSameContainers(Map<Integer, BackupDatafile> repeated, BackupDatafile file) {
        BackupDatafile root = repeated.get(ROOT_SYSTEM_FILE);
        if (root == null) {
            return false;
        }
        for (BackupDatafile other : chosen.values()) {
            if (other.header().rootRdba() != 0
                    && other.header().creationScn() < file.checkpoint()
                    && !repeated.containsKey(other.header().number())
                    && other.tag().equals(root.tag())
                    && Duration.between(timeOf(other), timeOf(root))
                                    .compareTo(Duration.between(timeOf(file), timeOf(other)))
                            < 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether a file was backed up with the replaced one, and not with its replacement. They have the same tag. */
    private static boolean isOfOneBackup(BackupDatafile file, Replaced other) {
        if (other.by.checkpoint() <= file.checkpoint()) {
            return false;
        }
        return !other.by.tag().equals(file.tag())
                || other.checkpoint >= file.checkpoint()
                || (other.time != null
                        && Duration.between(other.time, timeOf(file))
                                        .multipliedBy(NEARER)
                                        .compareTo(Duration.between(timeOf(file), timeOf(other.by)))
                                < 0);
    }

    /** An image copy is a set of its own. */
    private static Object setOf(BackupDatafile backup) {
        return Objects.requireNonNullElse(backup.set(), backup.version().origin());
    }

    private static LocalDateTime timeOf(BackupDatafile backup) {
        return backup.header().checkpoint().time();
    }
}
