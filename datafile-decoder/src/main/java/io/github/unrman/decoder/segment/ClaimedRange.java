package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Datafile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Blocks that must be there.
 *
 * @param scn the SCN of the metadata that calls them formatted
 */
public record ClaimedRange(Datafile file, long first, long count, long scn) implements Serializable {
    private static final int STRETCH = 512;
    /** Claims those of some blocks that are in a tablespace, where no metadata gives them an SCN. */
    public static List<ClaimedRange> on(BlockSet blocks, Tablespace tablespace) {
        Map<Integer, Datafile> files =
                tablespace.files().stream().collect(Collectors.toMap(Datafile::number, file -> file));
        List<ClaimedRange> claims = new ArrayList<>();
        for (BlockRange range : blocks.ranges()) {
            Datafile file = files.get(range.file());
            if (file != null) {
                claims.add(new ClaimedRange(file, range.first(), range.count(), 0));
            }
        }
        return claims;
    }

    /**
     * Cuts claims into at least one share of about this many bytes. A backup stores its files side by side, so a share
     * takes the same stretch of each.
     */
    public static List<List<ClaimedRange>> share(List<ClaimedRange> claims, long bytes) {
        List<ClaimedRange> stretches = new ArrayList<>();
        for (ClaimedRange claim : claims) {
            for (long first = claim.first, end = claim.range().end(); first < end; ) {
                long count = Math.min(end - first, STRETCH - first % STRETCH);
                stretches.add(new ClaimedRange(claim.file, first, count, claim.scn));
                first += count;
            }
        }
        stretches.sort(Comparator.comparingLong(claim -> claim.first / STRETCH));
        List<List<ClaimedRange>> shares = new ArrayList<>(List.of(new ArrayList<>()));
        long held = 0;
        for (ClaimedRange stretch : stretches) {
            if (held >= bytes) {
                shares.add(new ArrayList<>());
                held = 0;
            }
            shares.get(shares.size() - 1).add(stretch);
            held += stretch.bytes();
        }
        return shares;
    }

    public long bytes() {
        return count * file.header().blockSize();
    }

    public boolean holds(Datafile other, long number) {
        return other.number() == file.number() && number >= first && number < first + count;
    }

    public BlockRange range() {
        return new BlockRange(file.number(), first, count);
    }

    /** Whether such a block's absence means only that it was first written while the backup ran. */
    public boolean mayBeUnwritten() {
        return file.whole() && scn > file.header().checkpoint().scn();
    }
}
