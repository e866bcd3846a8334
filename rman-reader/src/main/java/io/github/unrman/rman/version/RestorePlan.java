package io.github.unrman.rman.version;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Sequel;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The datafiles that are read under some criteria.
 *
 * @param doubts what is missing or unproved
 * @param obstacles the doubts that keep all files from being read, except in salvage
 */
public record RestorePlan(List<ServedFile> files, List<String> doubts, List<String> obstacles) {
    /** Above any number that Oracle gives a file. */
    private static final int FIRST_STAND_IN_NUMBER = 70_001;

    public static RestorePlan from(DatabaseBackups repository, RestoreCriteria criteria) {
        ChosenChains choice = new LazyIndexing(repository, criteria).choose();
        Collection<FileHeader> branches = choice.branches(repository);
        if (!branches.isEmpty()) {
            throw Refusal.of(
                    Reason.AMBIGUOUS,
                    "the sources hold incarnations that have branched apart: "
                            + branches.stream().map(RestorePlan::describeBranch).collect(Collectors.joining(", ")),
                    Remedy.use(Setting.DATABASE, "with one of these names"));
        }
        RestoreChecks doubts = new RestoreChecks(repository, choice, criteria);
        // A limit may well fall within a backup.
        boolean limited = criteria.untilScn() != Scn.NONE || criteria.untilTime() != null;
        Map<Integer, Sequel> sequels = limited ? Map.of() : LeftBehind.among(repository, choice);
        List<ServedFile> files = new ArrayList<>();
        List<String> messages = new ArrayList<>(doubts.messages());
        for (Map.Entry<Integer, IncrementalChain> chain : choice.chains().entrySet()) {
            if (!doubts.outdated().contains(chain.getKey())) {
                files.add(ServedFile.of(
                        doubts.believed(chain.getValue()),
                        criteria.salvage() ? null : doubts.stopping(chain.getKey()),
                        sequels.getOrDefault(chain.getKey(), Sequel.NONE)));
            } else if (criteria.salvage()) {
                messages.add("datafile " + chain.getKey() + " is left out: its newest backup is lost, and "
                        + chain.getValue().top().version().origin() + " is older");
            }
        }
        if (criteria.salvage()) {
            addOrphans(doubts.doubted(), choice.chains().values(), files, messages);
        }
        Set<String> obstacles = new LinkedHashSet<>(doubts.stoppingAll());
        for (ServedFile file : files) {
            // Any container's dictionary may hold the name that is asked for.
            if (file.doubt() != null && file.datafile().header().rootRdba() != 0) {
                obstacles.add(file.doubt());
            }
        }
        if (files.stream().allMatch(file -> file.doubt() != null)) {
            obstacles.addAll(messages);
        }
        return new RestorePlan(files, messages, List.copyOf(obstacles));
    }

    private static String describeBranch(FileHeader newest) {
        return newest.database().databaseName() + "@" + newest.resetlogsScn() + " (backed up at "
                + newest.checkpoint().time().toString().replace('T', ' ') + ")";
    }

    private static void addOrphans(
            Set<BackupSet> sets, Collection<IncrementalChain> named, List<ServedFile> files, List<String> messages) {
        FileHeader model =
                named.isEmpty() ? null : named.iterator().next().top().header();
        int number = FIRST_STAND_IN_NUMBER;
        for (BackupSet set : sets) {
            for (StoredDatafile orphan : set.headerlessFiles(model, number)) {
                number++;
                if (named.stream().anyMatch(chain -> maySupersede(chain, set, orphan.header()))) {
                    messages.add("blocks of a file without a header in " + orphan.origin()
                            + " are left out: a newer backup may have changed them");
                } else {
                    files.add(new ServedFile(
                            new Datafile(orphan.header(), orphan.origin(), false), List.of(List.of(orphan)), null));
                }
            }
        }
    }

    /** Relative numbers repeat across containers and bigfiles, so the other file must also be from another backup. */
    private static boolean maySupersede(IncrementalChain chain, BackupSet set, FileHeader orphan) {
        FileHeader file = chain.top().header();
        boolean alike = orphan.relativeNumber() == 0
                || orphan.relativeNumber() == file.relativeNumber()
                || (orphan.bigfile() && file.bigfile());
        boolean otherBackup = chain.gap() != null
                || (set.tag().isEmpty()
                        ? !orphan.bigfile() && orphan.relativeNumber() != 0
                        : !set.tag().equals(chain.top().tag()));
        return alike
                && otherBackup
                && chain.top().set() != set
                && file.checkpoint().scn() > orphan.checkpoint().scn();
    }
}
