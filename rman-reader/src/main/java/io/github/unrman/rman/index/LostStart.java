package io.github.unrman.rman.index;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredFile;
import java.util.Arrays;

/**
 * Notices losses before the chunk at which a stream was found, which would let an incremental's blocks pass for unchanged.
 * Where a first chunk is broken and its carriers are sound, they look like padding.
 */
public final class LostStart {
    /** So many bytes of carriers may hold no more than the first chunk's prefix. */
    private static final int LONGEST_PREFIX = 16 << 10;

    private LostStart() {}

    /** The slot of the first carrier that the framing leaves out, or -1. */
    public static long find(StoredFile file, Framing framing) {
        long first = file.head().slot() + 1L;
        long reach = Math.max(LONGEST_PREFIX, framing.prefix()) / framing.perSlot(file.format()) + 1L;
        if (framing.carrier().header() == 0 || first >= framing.firstSlot() - reach) {
            return -1;
        }
        Block carrier = blockAt(file, framing.firstSlot());
        if (!CacheHeader.isFramed(carrier) || CacheHeader.type(carrier) == BlockType.PIECE_DIRECTORY) {
            return -1;
        }
        for (long slot = first; slot < framing.firstSlot() - reach; slot++) {
            Block block = blockAt(file, slot);
            if (CacheHeader.isFramed(block)
                    && CacheHeader.type(block) == CacheHeader.type(carrier)
                    && CacheHeader.scn(block) == CacheHeader.scn(carrier)
                    && LaneTag.of(block) == LaneTag.of(carrier)
                    && LaneTag.number(carrier) - LaneTag.number(block) == framing.firstSlot() - slot) {
                return slot;
            }
        }
        return -1;
    }

    /** Whether it lacks slots. A stream would break at the place, but plain blocks before it would not. */
    public static boolean isShort(StoredFile file) {
        return file.wrapper() == null
                && file.source().size() / file.format().size() < file.head().declaredSlots();
    }

    private static Block blockAt(StoredFile file, long slot) {
        int size = file.format().size();
        return file.format().at(Arrays.copyOf(file.bytes().copy(slot * size, size), size), 0);
    }
}
