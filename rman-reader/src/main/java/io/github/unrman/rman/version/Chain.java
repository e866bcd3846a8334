package io.github.unrman.rman.version;

import io.github.unrman.rman.envelope.set.Offer;
import java.util.Objects;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.Catalog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The versions that together give one datafile, newest first.
 *
 * @param layers for each backup in the chain, its copies, best first
 * @param gap why the chain does not reach a full backup, or null
 * @param sought checkpoints of this file whose versions might take the chain further
 */
public record Chain(List<List<Offer>> layers, @Nullable String gap, Collection<Long> sought) {
    /** Follows proven links down from a checkpoint, through one file's offers. */
    static Chain from(Offer top, List<Offer> offers) {
        List<List<Offer>> layers = new ArrayList<>();
        List<Offer> here = at(top, top.checkpoint(), offers);
        while (true) {
            Offer link = choose(here, offers);
            layers.add(withCopies(link, here));
            here = parents(link, offers);
            if (here.isEmpty()) {
                boolean full = link.looksFull();
                List<Long> sought = new ArrayList<>(link.starts());
                if (!full) {
                    sought.add(link.checkpoint());
                }
                return new Chain(layers, full ? null : describeGap(link), sought);
            }
        }
    }

    /** What the incrementals of a whole set lack to be read. */
    public static List<String> missingParents(Catalog catalog, BackupSet set) {
        return ofSet(catalog, set).stream().map(Chain::gap).filter(Objects::nonNull).toList();
    }

    /** Whether any file of a whole set is, or seems to be, an incremental. */
    public static boolean isIncremental(Catalog catalog, BackupSet set) {
        return set.flaws().isEmpty()
                && (catalog.offers().values().stream().flatMap(List::stream).anyMatch(offer -> offer.set() == set && !offer.looksFull())
                || ofSet(catalog, set).stream().anyMatch(chain -> chain.layers.size() > 1));
    }

    private static List<Chain> ofSet(Catalog catalog, BackupSet set) {
        List<Chain> chains = new ArrayList<>();
        for (List<Offer> file : catalog.offers().values()) {
            file.stream().filter(offer -> offer.set() == set && !offer.spare()).forEach(offer -> chains.add(from(offer, file)));
        }
        return chains;
    }

    Offer top() {
        return layers.get(0).get(0);
    }

    Offer base() {
        return layers.get(layers.size() - 1).get(0);
    }

    /** The newest layers alone. */
    Chain downTo(int depth) {
        return depth >= layers.size()
                ? this
                : new Chain(layers.subList(0, depth), "its parents are left out", List.of());
    }

    private static List<Offer> parents(Offer child, List<Offer> offers) {
        for (long start : child.starts()) {
            List<Offer> found = at(child, start, offers);
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    private static List<Offer> at(Offer child, long checkpoint, List<Offer> offers) {
        List<Offer> found = new ArrayList<>();
        for (Offer offer : offers) {
            if (offer.checkpoint() == checkpoint
                    && offer.header().creationScn() == child.header().creationScn()
                    && offer.header().blockSize() == child.header().blockSize()) {
                found.add(offer);
            }
        }
        return found;
    }

    private static Offer choose(List<Offer> sameCheckpoint, List<Offer> offers) {
        Offer best = sameCheckpoint.get(0);
        for (Offer offer : sameCheckpoint) {
            best = merit(offer, offers) > merit(best, offers) ? offer : best;
        }
        return best;
    }

    private static int merit(Offer offer, List<Offer> offers) {
        boolean linked = !parents(offer, offers).isEmpty();
        boolean[] virtues = {
            !offer.spare(),
            linked || offer.looksFull(),
            !offer.isFlawed(),
            offer.version().lost().isEmpty(),
            offer.version().damaged().isEmpty(),
            !linked,
            offer.set() == null
        };
        int merit = 0;
        for (boolean virtue : virtues) {
            merit = 2 * merit + (virtue ? 1 : 0);
        }
        return merit;
    }

    /** Another version at the same checkpoint stands in for damage only if it covers at least the same changes. */
    private static List<Offer> withCopies(Offer link, List<Offer> sameCheckpoint) {
        List<Offer> copies = new ArrayList<>(List.of(link));
        for (Offer offer : sameCheckpoint) {
            boolean same = offer.set() == link.set()
                    || (!offer.starts().isEmpty() && offer.starts().equals(link.starts()));
            if (offer.version().parts() != link.version().parts()
                    && (same || (link.looksFull() && offer.looksFull() && !offer.isFlawed()))) {
                copies.add(offer);
            }
        }
        return copies;
    }

    private static String describeGap(Offer link) {
        String what =
                "datafile " + link.header().number() + " in " + link.version().origin();
        List<Long> starts = link.likelyStarts().isEmpty() ? link.starts() : link.likelyStarts();
        return !starts.isEmpty()
                ? what + " is an incremental backup, and needs its parent: the backup of that file with checkpoint SCN "
                        + starts.stream().limit(3).map(String::valueOf).collect(Collectors.joining(" or "))
                : what + " holds only part of the file, like an incremental backup or a set without its first piece,"
                        + " and no parent could be proved for it";
    }
}
