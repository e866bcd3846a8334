package io.github.unrman.rman.version;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.SetFacts;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import java.time.LocalDateTime;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the files that are served from an earlier backup than a set that lists them, or that may have held them. */
final class OutdatedFiles {
    /** How far the checkpoints of one set are taken to lie apart at most. */
    private static final long SET_SCN_SPAN = 1 << 24;

    private final SetFacts facts;
    private final ChosenChains choice;
    private final BackupSet set;
    private final boolean broken;
    private final long from;
    private final long to;

    /** With {@code broken}, pieces of the set may be missing. */
    OutdatedFiles(DatabaseBackups repository, ChosenChains choice, BackupSet set, boolean broken) {
        facts = repository.facts(set);
        this.choice = choice;
        this.set = set;
        this.broken = broken;
        long least = Scn.NONE;
        long most = 0;
        for (StoredDatafile version : set.versions()) {
            least = Math.min(least, version.checkpoint());
            most = Math.max(most, version.checkpoint());
        }
        from = least;
        to = set.versions().isEmpty() ? Scn.NONE : most + SET_SCN_SPAN;
    }

    /** For each such file, whether the set's directory lists it. */
    SortedMap<Integer, Boolean> find() {
        SortedMap<Integer, Boolean> files = new TreeMap<>();
        for (IncrementalChain chain : choice.chains().values()) {
            FileHeader served = chain.top().header();
            if (isAtRisk(served)) {
                Boolean listed = lists(served);
                if (listed != null
                        ? listed
                        : (broken || (set.mayHideFile() && !set.seemsToHoldConfiguration()))
                                && isEarlier(chain.top())) {
                    files.put(served.number(), listed != null);
                }
            }
        }
        return files;
    }

    /** Whether the set has nothing that dates it, and no directory that rules out a newer version of every file. */
    boolean cannotBeRuledOut() {
        return set.versions().isEmpty()
                && choice.chains().values().stream()
                        .map(chain -> chain.top().header())
                        .anyMatch(served -> isAtRisk(served) && lists(served) == null);
    }

    private boolean isAtRisk(FileHeader served) {
        // A piece has the block size of its files.
        boolean sized = facts.blockSize() == served.blockSize();
        return served.checkpoint().scn() < from
                && !holds(served.number())
                && (sized || !set.seemsToHoldConfiguration());
    }

    private boolean holds(int file) {
        return set.versions().stream().anyMatch(held -> held.header().number() == file);
    }

    private @Nullable Boolean lists(FileHeader served) {

        long least = from == Scn.NONE ? served.checkpoint().scn() + 1 : from;
        Boolean listed = facts.directory().lists(served.number(), least, to);
        // A piece that is doubted for standing alone may be a later one, which lists only some files.
        boolean mayBeLater = broken && set.flaws().isEmpty() && set.pieces().size() == 1;
        return (mayBeLater && Boolean.FALSE.equals(listed)) ? null : listed;
    }

    /** One backup holds each file once, so a file from the same one as the set cannot have been in the set too. */
    private boolean isEarlier(BackupDatafile served) {
        if (!set.tag().isEmpty() && !set.tag().equals(served.tag())) {
            return true;
        }
        LocalDateTime newest = served.header().checkpoint().time();
        for (IncrementalChain chain : choice.chains().values()) {
            LocalDateTime time = chain.top().header().checkpoint().time();
            newest = time.isAfter(newest) ? time : newest;
        }
        LocalDateTime begun = facts.notAfter();
        return served.header().checkpoint().time().plus(Checkpoint.ONE_BACKUP).isBefore(begun == null ? newest : begun)
                || set.hasNewerBlocksOf(served.header());
    }
}
