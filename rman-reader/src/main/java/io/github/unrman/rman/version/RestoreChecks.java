package io.github.unrman.rman.version;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.Scn;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.IncrementalProof;
import io.github.unrman.rman.envelope.set.SetFacts;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.index.IndexedPiece;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Everything that keeps a choice from being proved the newest whole data. Only what could put older blocks in the place
 * of newer ones stands in the way of reading. What is merely absent is left to the segments, which claim their blocks.
 */
final class RestoreChecks {
    private final DatabaseBackups repository;
    private final ChosenChains choice;
    private final RestoreCriteria criteria;
    private final Set<String> messages = new LinkedHashSet<>();
    private final Set<String> stoppingAll = new LinkedHashSet<>();
    private final Map<Integer, String> stoppingFile = new HashMap<>();
    private final Set<BackupSet> doubted = new LinkedHashSet<>();
    private final Map<Integer, Integer> provenDepths = new HashMap<>();
    private final Map<Integer, Integer> replacedByRedo = new HashMap<>();
    private final Set<Integer> outdated = new TreeSet<>();

    RestoreChecks(DatabaseBackups repository, ChosenChains choice, RestoreCriteria criteria) {
        this.repository = repository;
        this.choice = choice;
        this.criteria = criteria;
        Set<BackupSet> used = new LinkedHashSet<>();
        for (IncrementalChain chain : choice.chains().values()) {
            for (List<BackupDatafile> layer : chain.layers()) {
                checkLayer(layer.get(0), used);
            }
        }
        for (BackupSet set : repository.sets()) {
            if (!set.flaws().isEmpty() && !set.holdsLogs() && (used.contains(set) || mayBeNewest(set))) {
                messages.add(set.describeFlaws());
                doubted.add(set);
                OutdatedFiles files = new OutdatedFiles(repository, choice, set, true);
                if (!files.find().isEmpty() || files.cannotBeRuledOut()) {
                    stoppingAll.add(set.describeFlaws());
                }
            } else if (set.versions().isEmpty() && set.flaws().isEmpty() && !set.holdsLogs() && !isRuledOut(set)) {
                // It passes for a control file's, but may be an empty first section. Its directory tells.
                used.add(set);
            }
        }
        IncrementalProof proof = new IncrementalProof();
        for (IncrementalChain chain : choice.chains().values()) {
            int last = chain.layers().size() - 1;
            for (int depth = 0; depth <= last; depth++) {
                proof.learn(chain.layers().get(depth).get(0), depth == last && chain.gap() == null);
            }
        }
        for (IncrementalChain chain : choice.chains().values()) {
            checkLinks(chain, proof);
        }
        used.addAll(doubted);
        for (BackupSet set : used) {
            findOutdated(set);
        }
    }

    /** The sets that are not whole, and that matter. */
    Set<BackupSet> doubted() {
        return doubted;
    }

    /** The layers of a chain that can be believed, where an incremental may lack blocks unnoticed. */
    IncrementalChain believed(IncrementalChain chain) {
        int file = chain.top().header().number();
        return chain.downTo(provenDepths.getOrDefault(file, Integer.MAX_VALUE))
                .without(replacedByRedo.getOrDefault(file, 0));
    }

    List<String> messages() {
        return List.copyOf(messages);
    }

    /** The doubts under which no file may be read. */
    List<String> stoppingAll() {
        return List.copyOf(stoppingAll);
    }

    /** Why a file may not be read, or null. */
    @Nullable
    String stopping(int file) {
        return stoppingFile.get(file);
    }

    private void stop(BackupDatafile link, String message) {
        messages.add(message);
        stoppingFile.putIfAbsent(link.header().number(), message);
    }

    /** Files of which only an older version is at hand than a damaged set may have held. */
    Set<Integer> outdated() {
        return outdated;
    }

    private void checkLayer(BackupDatafile link, Set<BackupSet> used) {
        if (link.set() != null) {
            used.add(link.set());
            return;
        }
        IndexedPiece file = link.version().parts().get(0).piece();
        if (file.index().flaw() != null) {
            stop(link, file.name() + ": " + file.index().flaw());
        }
    }

    private void checkLinks(IncrementalChain chain, IncrementalProof proof) {
        if (chain.gap() != null) {
            messages.add(chain.gap());
            // Where that is only a guess, the claims of the segments decide.
            if (chain.base().isSurelyIncremental()) {
                stop(
                        chain.top(),
                        chain.base().isFlawed()
                                ? Objects.requireNonNull(chain.base().set()).describeFlaws()
                                : chain.gap());
            }
        }
        for (int depth = 0; depth < chain.layers().size() - 1; depth++) {
            BackupDatafile link = chain.layers().get(depth).get(0);
            if (link.isFlawed()) {
                stop(link, Objects.requireNonNull(link.set()).describeFlaws());
            }
            String doubt = proof.doubt(link, chain.base());
            if (doubt != null && criteria.finished() && !criteria.salvage() && !link.isFlawed()) {
                // Redo that leads to the SCN asked for does the work of this incremental and of those above it.
                replacedByRedo.put(link.header().number(), depth + 1);
            } else if (doubt != null) {
                stop(link, doubt);
                doubted.add(Objects.requireNonNull(link.set()));
                provenDepths.putIfAbsent(link.header().number(), depth + 1);
            }
        }
    }

    /** Whether a set that is not whole may hold something newer than what was chosen, and is not ruled out. */
    private boolean mayBeNewest(BackupSet set) {
        if (isRuledOut(set)) {
            return false;
        }
        long oldest = Scn.NONE;
        boolean anyAllowed = set.versions().isEmpty();
        for (StoredDatafile version : set.versions()) {
            oldest = Math.min(oldest, version.checkpoint());
            anyAllowed |= criteria.allows(version.header()) && choice.isOnPath(version.header());
        }
        if (!anyAllowed) {
            return false;
        }
        SetFacts facts = repository.facts(set);
        List<EntryLayout.Entry> entries = set.hasFirstPiece() ? facts.entries() : null;
        if (entries != null) {
            return entries.stream().anyMatch(entry -> choice.wouldPrefer(entry.file(), entry.checkpoint(), set.tag()));
        }
        for (IncrementalChain chain : choice.chains().values()) {
            Checkpoint served = chain.top().header().checkpoint();
            LocalDateTime begun = facts.notAfter();
            if (oldest < Scn.NONE
                    ? served.scn() <= oldest
                    : begun == null
                            || !served.time().isAfter(begun)
                            || set.tag().equals(chain.top().tag())) {
                return true;
            }
        }
        return choice.chains().isEmpty();
    }

    private boolean isRuledOut(BackupSet set) {
        SetFacts facts = repository.facts(set);
        return (facts.tag() != null && !criteria.allowsTag(facts.tag()))
                || set.newestScn() > criteria.untilScn()
                || (criteria.untilTime() != null && facts.begunAfter(criteria.untilTime()));
    }

    private void findOutdated(BackupSet set) {
        boolean broken = !set.flaws().isEmpty() || doubted.contains(set);
        new OutdatedFiles(repository, choice, set, broken).find().forEach((file, listed) -> {
            outdated.add(file);
            if (!broken || stoppingAll.isEmpty()) {
                String message =
                        "the backup set of " + set.name() + (listed ? " lists" : " is damaged, and may have held")
                                + " datafile " + file + ", which is in none of its pieces at hand";
                messages.add(message);
                stoppingAll.add(message);
            }
        });
    }
}
