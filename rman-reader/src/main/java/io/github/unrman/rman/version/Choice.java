package io.github.unrman.rman.version;

import io.github.unrman.block.FileHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The chain of every datafile, among the versions that a catalog knows so far. */
final class Choice {
    private final SortedMap<Integer, Chain> chains = new TreeMap<>();
    private final Wish wish;
    private long ceiling;
    private @Nullable FileHeader incarnation;

    Choice(Catalog catalog, Wish wish) {
        this.wish = wish;
        for (List<Offer> file : catalog.offers().values()) {
            for (Offer offer : file) {
                if (wish.allows(offer.header()) && wish.allowsTag(offer.tag())) {
                    ceiling = Math.max(ceiling, offer.checkpoint());
                    boolean newer = incarnation == null || offer.header().resetlogsId() > incarnation.resetlogsId();
                    incarnation = newer ? offer.header() : incarnation;
                }
            }
        }
        for (Map.Entry<Integer, List<Offer>> file : catalog.offers().entrySet()) {
            List<Offer> usable = new ArrayList<>();
            Offer top = null;
            for (Offer offer : file.getValue()) {
                if (isOnPath(offer.header())) {
                    usable.add(offer);
                    boolean allowed = wish.allows(offer.header()) && offer.checkpoint() <= ceiling;
                    top = allowed && (top == null || beats(offer.checkpoint(), offer.tag(), top)) ? offer : top;
                }
            }
            if (top != null) {
                chains.put(file.getKey(), Chain.from(top, usable));
            }
        }
    }

    SortedMap<Integer, Chain> chains() {
        return chains;
    }

    /** Whether a version of a file, if it were known, would be read in place of the one chosen now. */
    boolean wouldPrefer(int file, long checkpoint, String tag) {
        Chain chain = chains.get(file);
        boolean allowed = checkpoint <= wish.untilScn() && (wish.allowsTag(tag) || checkpoint <= ceiling);
        return allowed && (chain == null || beats(checkpoint, tag, chain.top()));
    }

    /** A file that the tagged backup lacks, such as a read-only one, comes from any backup that is not newer. */
    private boolean beats(long checkpoint, String tag, Offer other) {
        boolean tagged = wish.allowsTag(tag);
        return tagged == wish.allowsTag(other.tag()) ? checkpoint > other.checkpoint() : tagged;
    }

    /** Whether the version is in the newest incarnation, or from before that branched off. */
    boolean isOnPath(FileHeader header) {
        return incarnation != null
                && (header.resetlogsId() == incarnation.resetlogsId()
                        || (header.resetlogsId() < incarnation.resetlogsId()
                                && header.checkpoint().scn() <= incarnation.resetlogsScn()));
    }
}
