package io.github.unrman.rman.version;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.FirstPieces;
import io.github.unrman.rman.envelope.Stamps;
import io.github.unrman.rman.index.IndexedPiece;
import java.time.LocalDateTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Everything that keeps a choice from being proved the newest whole data. Each is a refusal, or a loss in salvage. */
final class Doubts {
    /** How far the checkpoints of one set are taken to lie apart at most. */
    private static final long SET_SCN_SPAN = 1 << 24;

    private final Catalog catalog;
    private final Choice choice;
    private final Wish wish;
    private final Set<String> messages = new LinkedHashSet<>();
    private final Set<Integer> outdated = new TreeSet<>();

    Doubts(Catalog catalog, Choice choice, Wish wish) {
        this.catalog = catalog;
        this.choice = choice;
        this.wish = wish;
        Set<BackupSet> used = new LinkedHashSet<>();
        for (Chain chain : choice.chains().values()) {
            for (List<Offer> layer : chain.layers()) {
                checkLayer(layer.get(0), used);
            }
        }
        for (BackupSet set : catalog.sets()) {
            if (!set.flaws().isEmpty() && !set.holdsLogs() && (used.contains(set) || mayBeNewest(set))) {
                messages.add("the backup set of " + set.name() + " is not whole: " + String.join("; ", set.flaws()));
                findOutdated(set);
            } else if (used.contains(set)) {
                findOutdated(set);
            }
        }
        for (Chain chain : choice.chains().values()) {
            checkLinks(chain);
        }
    }

    List<String> messages() {
        return List.copyOf(messages);
    }

    /** Files of which only an older version is at hand than a damaged set may have held. */
    Set<Integer> outdated() {
        return outdated;
    }

    private void checkLayer(Offer link, Set<BackupSet> used) {
        if (link.set() != null) {
            used.add(link.set());
            return;
        }
        IndexedPiece file = link.version().parts().get(0).piece();
        if (file.index().flaw() != null) {
            messages.add(file.name() + ": " + file.index().flaw());
        }
    }

    private void checkLinks(Chain chain) {
        if (chain.gap() != null) {
            messages.add(chain.gap());
        }
        Version base = chain.layers().get(chain.layers().size() - 1).get(0).version();
        for (List<Offer> layer : chain.layers().subList(0, chain.layers().size() - 1)) {
            BackupSet set = layer.get(0).set();
            Version version = layer.get(0).version();
            if (version.sections().mayStopShortOf(base.sections())) {
                messages.add("the last sections of datafile " + version.header().number() + " are missing from "
                        + version.origin());
                outdated.add(version.header().number());
            }
            if (set != null && !set.grouping().numbered() && !firstPieces().starts(set.first())) {
                messages.add(set.name() + " is a piece of an incremental backup, and may not be the first of its set");
                outdated.add(chain.top().header().number());
            }
        }
    }

    private FirstPieces firstPieces() {
        FirstPieces firsts = new FirstPieces();
        for (Chain chain : choice.chains().values()) {
            for (int depth = 0; depth < chain.layers().size(); depth++) {
                BackupSet set = chain.layers().get(depth).get(0).set();
                boolean base = depth == chain.layers().size() - 1 && chain.gap() == null;
                if (set != null
                        && set.flaws().isEmpty()
                        && (base || set.grouping().numbered())) {
                    firsts.learn(set.first(), set.grouping().counter());
                }
            }
        }
        return firsts;
    }

    /** Whether a set that is not whole may hold something newer than what was chosen, and is not ruled out. */
    private boolean mayBeNewest(BackupSet set) {
        Stamps stamps = catalog.stamps();
        if (!wish.allowsTag(set.tag())
                || set.newestScn() > wish.untilScn()
                || (wish.untilTime() != null && stamps.after(set.first(), wish.untilTime()))) {
            return false;
        }
        long oldest = Scn.NONE;
        boolean anyAllowed = set.versions().isEmpty();
        for (Version version : set.versions()) {
            oldest = Math.min(oldest, version.checkpoint());
            anyAllowed |= wish.allows(version.header().checkpoint()) && choice.isOnPath(version.header());
        }
        if (!anyAllowed) {
            return false;
        }
        Directory directory = set.directory();
        List<EntryLayout.Entry> entries =
                set.hasFirstPiece() && directory.isSound() ? catalog.layout().entries(directory) : null;
        if (entries != null && !entries.isEmpty()) {
            return entries.stream().anyMatch(entry -> choice.wouldPrefer(entry.file(), entry.checkpoint(), set.tag()));
        }
        LocalDateTime begun = stamps.latest(set.first());
        for (Chain chain : choice.chains().values()) {
            Checkpoint served = chain.top().header().checkpoint();
            if (oldest < Scn.NONE
                    ? served.scn() <= oldest
                    : begun == null || !served.time().isAfter(begun)) {
                return true;
            }
        }
        return choice.chains().isEmpty();
    }

    /** Finds the files that are served from before a set that lists them, or that may have held them. */
    private void findOutdated(BackupSet set) {
        long from = set.versions().stream().mapToLong(Version::checkpoint).min().orElse(Scn.NONE);
        long to = set.versions().stream().mapToLong(Version::checkpoint).max().orElse(Scn.NONE - SET_SCN_SPAN);
        Directory directory = null;
        for (Chain chain : choice.chains().values()) {
            FileHeader served = chain.top().header();
            long scn = served.checkpoint().scn();
            if (scn >= from
                    || set.versions().stream().anyMatch(held -> held.header().number() == served.number())) {
                continue;
            }
            directory = directory == null ? set.directory() : directory;
            Boolean listed = (set.hasFirstPiece() && directory.isSound())
                    ? catalog.layout()
                            .lists(directory, served.number(), from == Scn.NONE ? scn + 1 : from, to + SET_SCN_SPAN)
                    : null;
            if (listed != null ? listed : !set.flaws().isEmpty() || set.hasUnexplainedDamage()) {
                outdated.add(served.number());
                if (set.flaws().isEmpty()) {
                    messages.add("the backup set of " + set.name()
                            + (listed != null ? " lists" : " is damaged, and may have held") + " datafile "
                            + served.number() + ", which is in none of its pieces at hand");
                }
            }
        }
    }
}
