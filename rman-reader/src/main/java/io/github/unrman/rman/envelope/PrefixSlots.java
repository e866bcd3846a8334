package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.io.Bytes;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The slots before a stream's first chunk that hold only its prefix. They are no blocks, and so would be reported as
 * damaged ones. A slot is taken in only on evidence, as it may well be a plain block that was destroyed.
 */
record PrefixSlots(Bytes piece, BlockFormat format) {
    /** A chunk's stored and plain lengths. */
    static final int LENGTH_BYTES = 2 * Integer.BYTES;

    /** Whether the prefix may begin before the slot in which the first chunk does. */
    boolean mayPrecede(Framing framing) {
        if (framing.firstSlot() == 0 || framing.carrier().header() + framing.prefix() == 0) {
            return false;
        }
        return isUnsound(kindBefore(framing, 1)) || isCarrier(framing, 1);
    }

    /** A trial's framing, from the earliest slot that is shown to be part of the stream. */
    Framing takenInto(FramingTrial trial) {
        Framing framing = trial.framing().fromStartOfPrefix(format);
        // With a second chunk the prefix has been measured.
        boolean measured = trial.chunks() != 1;
        boolean bare = !measured && framing.carrier().header() == 0 && framing.equals(trial.framing());
        int unframed = bare ? unframedBefore(framing) : 0;
        if (unframed > 0 && isBlank(framing, unframed)) {
            return framing.fromEarlierSlot(unframed, format);
        }
        long most = measured ? -framing.start() + framing.perSlot(format) - 1 : FramingTrial.LONGEST_PREFIX;
        int slots = 0;
        boolean carriers = true;
        while (slots < most / framing.perSlot(format) && kindBefore(framing, slots + 1) == StoredBlock.Kind.DAMAGED) {
            carriers &= isCarrier(framing, ++slots);
        }
        // After a hole or other damage they may be the rest of a lost chunk.
        if (slots == 0 || isUnsound(kindBefore(framing, slots + 1))) {
            return framing;
        }
        return carriers || (bare && startsWithLength(trial, slots)) ? framing.fromEarlierSlot(slots, format) : framing;
    }

    /** The count of slots between the last block and a stream, or 0 if they are too many for a prefix. */
    int unframedBefore(Framing framing) {
        int slots = 0;
        while (isUnsound(kindBefore(framing, slots + 1))) {
            if (++slots * format.size() > FramingTrial.LONGEST_PREFIX
                    || slots > framing.firstSlot()
                    || CacheHeader.isFramed(before(framing, slots))) {
                return 0;
            }
        }
        return slots;
    }

    /** Whether a prefix that is long in its own slot holds, with some earlier slots, nothing but lengths and zeros. */
    private boolean isBlank(Framing framing, int slots) {
        byte[] bytes = prefixFrom(framing, slots);
        long filled =
                IntStream.range(0, bytes.length).filter(at -> bytes[at] != 0).count();
        return framing.prefix() > LostFraming.USUAL_PREFIX && filled > 0 && filled <= LENGTH_BYTES;
    }

    private byte[] prefixFrom(Framing framing, int slots) {
        int inOwnSlot = (int) (framing.start() + framing.prefix());
        return piece.copy((framing.firstSlot() - slots) * format.size(), slots * format.size() + inOwnSlot);
    }

    private static boolean isUnsound(StoredBlock.Kind kind) {
        return kind == StoredBlock.Kind.DAMAGED || kind == StoredBlock.Kind.ZERO;
    }

    private StoredBlock.Kind kindBefore(Framing framing, int back) {
        return back > framing.firstSlot()
                ? StoredBlock.Kind.ZERO
                : StoredBlock.of(before(framing, back)).kind();
    }

    /** Whether an earlier slot is intact, and has the header that the first carrier leads one to expect there. */
    private boolean isCarrier(Framing framing, int back) {
        Block first = before(framing, 0);
        Block slot = before(framing, back);
        return CacheHeader.hasChecksum(slot)
                && CacheHeader.computedChecksum(slot) == 0
                && slot.u8(CacheHeader.FORMAT) == first.u8(CacheHeader.FORMAT)
                && CacheHeader.type(slot) == CacheHeader.type(first)
                && CacheHeader.scn(slot) == CacheHeader.scn(first)
                && LaneTag.of(slot) == LaneTag.of(first)
                && LaneTag.number(slot) == LaneTag.number(first) - back;
    }

    /** Whether the nearest word that gives the chunk's stored length lies in the first of some slots before it. */
    private boolean startsWithLength(FramingTrial trial, int slots) {
        Framing framing = trial.framing();
        long length = trial.firstChunkEnd() - framing.start() - framing.prefix();
        byte[] bytes = prefixFrom(framing, slots);
        for (int at = bytes.length - Integer.BYTES; at >= 0; at--) {
            if (Block.of(bytes, true).u32(at) == length
                    || Block.of(bytes, false).u32(at) == length) {
                // A usual prefix that straddles two slots follows a chunk, which is lost.
                return at < format.size() && bytes.length - at > LostFraming.USUAL_PREFIX;
            }
        }
        return false;
    }

    private Block before(Framing framing, int back) {
        byte[] slot = piece.copy((framing.firstSlot() - back) * format.size(), format.size());
        return format.at(Arrays.copyOf(slot, format.size()), 0);
    }
}
