package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobMapBlock;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.space.Extent;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.segment.BlockSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the extents that a LOB header block lists. A reading counts if every page carries the LOB's id, none occurs twice,
 * and their used bytes add up to its length. Exactly one must.
 */
final class HeaderBlockSearch {
    /** Extents in order, and the field that counts their pages' bytes. */
    record Reading(List<Extent> extents, int usedField) {}

    private static final int SPARE_PAGES = 10_000;
    private static final int MIN_BYTES_PER_PAGE = 512;

    private final SecureFilePages pages;
    private final long length;
    private final Map<Extent, @Nullable UsedCounts> counted = new HashMap<>();
    private final Map<List<Extent>, Reading> readings = new HashMap<>();
    private @Nullable LostRow loss;
    private int read;

    private HeaderBlockSearch(SecureFilePages pages, long length) {
        this.pages = pages;
        this.length = length;
    }

    static Reading find(SecureFilePages pages, Inode.HeaderBlock inode) {
        return new HeaderBlockSearch(pages, inode.length()).search(pages.map(inode.rdba()));
    }

    private Reading search(LobMapBlock header) {
        for (int entrySize : LobMapBlock.ENTRY_SIZES) {
            List<Extent> further = null;
            for (List<Extent> own : header.readings(entrySize, this::isOfThisLob)) {
                if (!accept(own)) {
                    further = further == null ? furtherExtents(header, entrySize) : further;
                    own.addAll(further);
                    accept(own);
                }
            }
        }
        if (readings.size() == 1) {
            return readings.values().iterator().next();
        }
        if (pages.place().inFlux()) {
            throw new LostRow("LOB " + pages.id() + " was being changed", true);
        }
        throw readings.isEmpty() && loss != null
                ? loss
                : UnreadableLob.unknown(
                        "a SecureFile whose header block has " + (readings.isEmpty() ? "no" : "more than one")
                                + " list of pages that adds up, or a tree of them");
    }

    /** A later start gives only the end of the same list, so the longest reading of each block is taken. */
    private List<Extent> furtherExtents(LobMapBlock header, int entrySize) {
        List<Extent> extents = new ArrayList<>();
        try {
            for (int rdba : header.furtherMaps()) {
                pages.map(rdba).readings(entrySize, this::isOfThisLob).stream()
                        .max(Comparator.comparingInt(List::size))
                        .ifPresent(extents::addAll);
            }
        } catch (LostRow e) {
            loss = loss == null ? e : loss;
        }
        return extents;
    }

    /** Entries that are no longer in use may follow those that add up. */
    private boolean accept(List<Extent> extents) {
        UsedCounts counts = new UsedCounts();
        for (int i = 0; i < extents.size(); i++) {
            counts.add(Objects.requireNonNull(counted.get(extents.get(i))));
            int field = counts.fieldWithSum(length);
            if (field != UsedCounts.NONE && noneTwice(extents.subList(0, i + 1))) {
                List<Extent> used = List.copyOf(extents.subList(0, i + 1));
                readings.put(used, new Reading(used, field));
                return true;
            }
        }
        return false;
    }

    private static boolean noneTwice(List<Extent> extents) {
        BlockSet blocks = new BlockSet();
        return extents.stream()
                .allMatch(extent ->
                        blocks.add(new BlockRange(0, Integer.toUnsignedLong(extent.rdba()), extent.blocks())));
    }

    private boolean isOfThisLob(Extent extent) {
        if (!counted.containsKey(extent)) {
            counted.put(extent, pages.tablespace().find(extent.rdba()) == null ? null : count(extent));
        }
        return counted.get(extent) != null;
    }

    private @Nullable UsedCounts count(Extent extent) {
        UsedCounts counts = new UsedCounts();
        int before = read;
        try {
            pages.forEach(extent, page -> {
                // Entries that overlap could otherwise have the same pages read over and over.
                if (++read > SPARE_PAGES + length / MIN_BYTES_PER_PAGE) {
                    throw UnreadableLob.unknown("a SecureFile whose header block lists far more pages than it needs");
                }
                counts.add(page);
            });
            return counts;
        } catch (LostRow e) {
            // Where even the first page is another's, the bytes were probably no entry.
            loss = loss == null && read > before ? e : loss;
            return null;
        }
    }
}
