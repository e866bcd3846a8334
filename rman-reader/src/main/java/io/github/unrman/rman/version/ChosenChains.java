package io.github.unrman.rman.version;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The newest backup of each datafile that the criteria allow, with its parents, among the sets indexed so far. */
final class ChosenChains {
    private final SortedMap<Integer, IncrementalChain> chains = new TreeMap<>();
    private final RestoreCriteria criteria;
    private long ceiling;
    private @Nullable FileHeader incarnation;

    ChosenChains(DatabaseBackups repository, RestoreCriteria criteria) {
        this.criteria = criteria;
        for (List<BackupDatafile> file : repository.datafileBackups().values()) {
            for (BackupDatafile backup : file) {
                if (criteria.allows(backup.header())
                        && criteria.allowsTag(backup.tag())
                        && criteria.allowsIncarnation(backup.header())) {
                    ceiling = Math.max(ceiling, backup.checkpoint());
                    boolean newer = incarnation == null || backup.header().resetlogsId() > incarnation.resetlogsId();
                    incarnation = newer ? backup.header() : incarnation;
                }
            }
        }
        for (Map.Entry<Integer, List<BackupDatafile>> file :
                repository.datafileBackups().entrySet()) {
            List<BackupDatafile> usable = new ArrayList<>();
            BackupDatafile top = null;
            for (BackupDatafile backup : file.getValue()) {
                if (isOnPath(backup.header())) {
                    usable.add(backup);
                    boolean allowed = criteria.allows(backup.header()) && backup.checkpoint() <= ceiling;
                    top = allowed && (top == null || beats(backup.checkpoint(), backup.tag(), top)) ? backup : top;
                }
            }
            if (top != null) {
                chains.put(file.getKey(), IncrementalChain.from(top, usable));
            }
        }
    }

    SortedMap<Integer, IncrementalChain> chains() {
        return chains;
    }

    /** Whether a version of a file, if it were known, would be read in place of the one chosen now. */
    boolean wouldPrefer(int file, long checkpoint, String tag) {
        IncrementalChain chain = chains.get(file);
        boolean allowed = checkpoint <= criteria.untilScn() && (criteria.allowsTag(tag) || checkpoint <= ceiling);
        return allowed && (chain == null || beats(checkpoint, tag, chain.top()));
    }

    /** A file that the tagged backup lacks, such as a read-only one, comes from any backup that is not newer. */
    private boolean beats(long checkpoint, String tag, BackupDatafile other) {
        boolean tagged = criteria.allowsTag(tag);
        return tagged == criteria.allowsTag(other.tag()) ? checkpoint > other.checkpoint() : tagged;
    }

    /** When the incarnation that is read began, or null if there is none. */
    @Nullable
    LocalDateTime resetlogsTime() {
        return incarnation == null ? null : HeaderTime.of(incarnation.resetlogsId());
    }

    /**
     * The newest header of each incarnation, if one has gone on after another branched off and the criteria fit both.
     * A clone and its source look just like a database and the future that it gave up.
     */
    Collection<FileHeader> branches(DatabaseBackups repository) {
        SortedMap<Long, FileHeader> newest = new TreeMap<>();
        for (List<BackupDatafile> file : criteria.resetlogsScn() == null
                ? repository.datafileBackups().values()
                : List.<List<BackupDatafile>>of()) {
            for (BackupDatafile backup : file) {
                FileHeader header = backup.header();
                // A file that was plugged in keeps the incarnation of its old database.
                boolean rival = !isOnPath(header) && (header.rootRdba() != 0 || chains.containsKey(header.number()));
                boolean own = incarnation != null && header.resetlogsId() == incarnation.resetlogsId();
                FileHeader known = newest.get(header.resetlogsId());
                if ((rival || own)
                        && criteria.allows(header)
                        && criteria.allowsTag(backup.tag())
                        && (known == null || known.checkpoint().scn() < backup.checkpoint())) {
                    newest.put(header.resetlogsId(), header);
                }
            }
        }
        return newest.size() > 1 ? newest.values() : List.of();
    }

    /** Whether the version is in the newest incarnation, or from before that branched off. */
    boolean isOnPath(FileHeader header) {
        return incarnation != null
                && (header.resetlogsId() == incarnation.resetlogsId()
                        || (header.resetlogsId() < incarnation.resetlogsId()
                                && header.checkpoint().scn() <= incarnation.resetlogsScn()));
    }
}
