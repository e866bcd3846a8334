package io.github.unrman.decoder.segment;

import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the claim on a block, among all segments of a scan. */
public final class ClaimIndex implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A claim, and its segment's place in the scan. */
    public record Entry(ClaimedRange claim, int segment) implements Serializable {}

    private final TreeMap<Long, Entry> entries = new TreeMap<>();

    public ClaimIndex(List<SegmentMap> maps) {
        BlockSet blocks = new BlockSet();
        for (int i = 0; i < maps.size(); i++) {
            for (ClaimedRange claim : maps.get(i).claims()) {
                if (!blocks.add(claim.range())) {
                    throw Refusal.of(Reason.DAMAGED, "the extent maps claim some of " + claim.range() + " twice");
                }
                entries.put(BlockSet.key(claim.file().number(), claim.first()), new Entry(claim, i));
            }
        }
    }

    public @Nullable Entry find(Datafile file, long block) {
        long key = BlockSet.key(file.number(), block);
        var floor = entries.floorEntry(key);
        return floor != null && key - floor.getKey() < floor.getValue().claim().count() ? floor.getValue() : null;
    }

    /** For one thread that asks in order, as a block's claim is mostly that of the one before. */
    public final class Finder {
        private @Nullable Entry recent;

        public @Nullable Entry find(Datafile file, long block) {
            if (recent == null || !recent.claim().holds(file, block)) {
                recent = ClaimIndex.this.find(file, block);
            }
            return recent;
        }
    }

    public Collection<Entry> entries() {
        return entries.values();
    }
}
