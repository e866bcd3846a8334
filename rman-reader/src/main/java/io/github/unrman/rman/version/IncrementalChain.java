package io.github.unrman.rman.version;

import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The backups that together give one datafile: the newest, its parent, and so on down to a full one.
 *
 * @param layers for each backup in the chain, its copies, best first
 * @param gap why the chain does not reach a full backup, or null
 * @param sought checkpoints of this file whose versions might take the chain further
 */
public record IncrementalChain(
        List<List<BackupDatafile>> layers, @Nullable String gap, Collection<Long> sought) {
    /** Follows proven links down from a checkpoint, through one file's backups. */
    static IncrementalChain from(BackupDatafile top, List<BackupDatafile> datafileBackups) {
        List<List<BackupDatafile>> layers = new ArrayList<>();
        List<BackupDatafile> here = at(top, top.checkpoint(), datafileBackups);
        while (true) {
            BackupDatafile link = choose(here, datafileBackups);
            layers.add(withCopies(link, here));
            here = parents(link, datafileBackups);
            if (here.isEmpty()) {
                boolean full = link.looksFull();
                List<Long> sought = new ArrayList<>(link.starts().possible());
                if (!full) {
                    sought.add(link.checkpoint());
                }
                return new IncrementalChain(layers, full ? null : describeGap(link), sought);
            }
        }
    }

    /** What the incrementals of a whole set lack to be read. */
    public static List<String> missingParents(DatabaseBackups repository, BackupSet set) {
        return ofSet(repository, set).stream()
                .map(IncrementalChain::gap)
                .filter(Objects::nonNull)
                .toList();
    }

    /** Whether any file of a whole set is, or seems to be, an incremental. */
    public static boolean isIncremental(DatabaseBackups repository, BackupSet set) {
        return set.flaws().isEmpty()
                && (repository.datafileBackups().values().stream()
                                .flatMap(List::stream)
                                .anyMatch(backup -> backup.set() == set && !backup.looksFull())
                        || ofSet(repository, set).stream().anyMatch(chain -> chain.layers.size() > 1));
    }

    private static List<IncrementalChain> ofSet(DatabaseBackups repository, BackupSet set) {
        List<IncrementalChain> chains = new ArrayList<>();
        for (List<BackupDatafile> file : repository.datafileBackups().values()) {
            file.stream()
                    .filter(backup -> backup.set() == set && !backup.spare())
                    .forEach(backup -> chains.add(from(backup, file)));
        }
        return chains;
    }

    BackupDatafile top() {
        return layers.get(0).get(0);
    }

    BackupDatafile base() {
        return layers.get(layers.size() - 1).get(0);
    }

    /** All but some of the newest layers. */
    IncrementalChain without(int newest) {
        return newest >= layers.size()
                ? this
                : new IncrementalChain(layers.subList(newest, layers.size()), gap, sought);
    }

    /** The newest layers alone. */
    IncrementalChain downTo(int depth) {
        return depth >= layers.size()
                ? this
                : new IncrementalChain(layers.subList(0, depth), "its parents are left out", List.of());
    }

    private static List<BackupDatafile> parents(BackupDatafile child, List<BackupDatafile> datafileBackups) {
        for (long start : child.starts().possible()) {
            List<BackupDatafile> found = at(child, start, datafileBackups);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private static List<BackupDatafile> at(
            BackupDatafile child, long checkpoint, List<BackupDatafile> datafileBackups) {
        List<BackupDatafile> found = new ArrayList<>();
        for (BackupDatafile backup : datafileBackups) {
            if (backup.checkpoint() == checkpoint
                    && backup.header().creationScn() == child.header().creationScn()
                    && backup.header().blockSize() == child.header().blockSize()) {
                found.add(backup);
            }
        }
        return found;
    }

    private static BackupDatafile choose(List<BackupDatafile> sameCheckpoint, List<BackupDatafile> datafileBackups) {
        BackupDatafile best = sameCheckpoint.get(0);
        for (BackupDatafile backup : sameCheckpoint) {
            best = merit(backup, datafileBackups) > merit(best, datafileBackups) ? backup : best;
        }
        return best;
    }

    private static int merit(BackupDatafile backup, List<BackupDatafile> datafileBackups) {
        boolean linked = !parents(backup, datafileBackups).isEmpty();
        boolean[] virtues = {
            !backup.spare(),
            linked || backup.looksFull(),
            !backup.isFlawed(),
            backup.version().lost().isEmpty(),
            backup.version().damaged().isEmpty(),
            !linked,
            backup.set() == null
        };
        int merit = 0;
        for (boolean virtue : virtues) {
            merit = 2 * merit + (virtue ? 1 : 0);
        }
        return merit;
    }

    /** Another version at the same checkpoint stands in for damage only if it covers at least the same changes. */
    private static List<BackupDatafile> withCopies(BackupDatafile link, List<BackupDatafile> sameCheckpoint) {
        List<BackupDatafile> copies = new ArrayList<>(List.of(link));
        for (BackupDatafile backup : sameCheckpoint) {
            boolean same = backup.set() == link.set()
                    || (!backup.starts().possible().isEmpty()
                            && backup.starts().possible().equals(link.starts().possible()));
            if (backup.version().parts() != link.version().parts()
                    && (same || (link.looksFull() && backup.looksFull() && !backup.isFlawed()))) {
                copies.add(backup);
            }
        }
        return copies;
    }

    private static String describeGap(BackupDatafile link) {
        String what =
                "datafile " + link.header().number() + " in " + link.version().origin();
        List<Long> starts = link.starts().likely().isEmpty()
                ? link.starts().possible()
                : link.starts().likely();
        return !starts.isEmpty()
                ? what + " is an incremental backup, and needs its parent: the backup of that file with checkpoint SCN "
                        + starts.stream().limit(3).map(String::valueOf).collect(Collectors.joining(" or "))
                : what + " holds only part of the file, like an incremental backup or a set without its first piece,"
                        + " and no parent could be proved for it";
    }
}
