package io.github.unrman.rman.version;

import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.StartScns;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * A version as a link for a chain.
 *
 * @param set null for a datafile or image copy
 * @param starts the SCNs from which the set's directory may say that it was backed up, latest first
 * @param spare whether it only backs up another copy of the same set
 */
record Offer(Version version, @Nullable BackupSet set, String tag, List<Long> starts, boolean spare) {
    /** Smaller numbers are common in any directory, as sizes and counts. */
    private static final long LEAST_TELLING_SCN = 1 << 16;

    private static final int SHORT_HEADER_AREA = 3;

    static List<Offer> of(BackupSet set) {
        List<StartScns.Bounds> bounds = new ArrayList<>();

        for (Version version : set.versions()) {
            bounds.add(new StartScns.Bounds(version.header(), version.facts().oldestDataScn()));
        }
        List<SortedSet<Long>> starts = bounds.isEmpty() ? List.of() : StartScns.find(set.directory(), bounds);
        List<Offer> offers = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            Version version = set.versions().get(i);
            offers.add(new Offer(version, set, set.tag(), List.copyOf(starts.get(i)), false));
            for (Version spare : set.spares()) {
                if (spare.header().number() == version.header().number()
                        && spare.checkpoint() == version.checkpoint()) {
                    offers.add(new Offer(spare, set, set.tag(), List.copyOf(starts.get(i)), true));
                }
            }
        }
        return offers;
    }

    FileHeader header() {
        return version.header();
    }

    long checkpoint() {
        return version.checkpoint();
    }

    boolean isFlawed() {
        return set != null && !set.flaws().isEmpty();
    }

    /** Whether it needs no parent, as far as its own blocks and directory show. */
    boolean looksFull() {
        long oldest = version.facts().oldestScn();
        // With very large blocks the header area is so short that all of it may have changed.
        boolean allNewerThanStart = version.facts().spaceBlocks() <= SHORT_HEADER_AREA
                && starts.stream()
                        .anyMatch(
                                start -> start >= LEAST_TELLING_SCN && start <= oldest && oldest - start < oldest / 8);
        return set == null || (version.hasHeaderArea(true) && !allNewerThanStart);
    }
}
