package io.github.unrman.rman.version;

import io.github.unrman.rman.envelope.set.Catalog;
import io.github.unrman.rman.envelope.set.Offer;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.HeaderTime;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collection;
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
                if (wish.allows(offer.header())
                        && wish.allowsTag(offer.tag())
                        && wish.allowsIncarnation(offer.header())) {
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

    /** When the incarnation that is read began, or null if there is none. */
    @Nullable
    LocalDateTime resetlogsTime() {
        return incarnation == null ? null : HeaderTime.of(incarnation.resetlogsId());
    }

    /**
     * The newest header of each incarnation, if one has gone on after another branched off and the criteria fit both.
     * A clone and its source look just like a database and the future that it gave up.
     */
    Collection<FileHeader> branches(Catalog catalog) {
        SortedMap<Long, FileHeader> newest = new TreeMap<>();
        for (List<Offer> file : wish.resetlogsScn() == null ? catalog.offers().values() : List.<List<Offer>>of()) {
            for (Offer offer : file) {
                FileHeader header = offer.header();
                // A file that was plugged in keeps the incarnation of its old database.
                boolean rival = !isOnPath(header) && (header.rootRdba() != 0 || chains.containsKey(header.number()));
                boolean own = incarnation != null && header.resetlogsId() == incarnation.resetlogsId();
                FileHeader known = newest.get(header.resetlogsId());
                if ((rival || own)
                        && wish.allows(header)
                        && wish.allowsTag(offer.tag())
                        && (known == null || known.checkpoint().scn() < offer.checkpoint())) {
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
