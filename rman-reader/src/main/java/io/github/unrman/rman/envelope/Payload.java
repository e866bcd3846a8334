package io.github.unrman.rman.envelope;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.io.Bytes;
import java.util.Arrays;

/** The compressed bytes of a piece, without its carriers. */
record Payload(Bytes piece, BlockFormat format, Framing framing) implements Bytes {
    @Override
    public int read(long position, byte[] into, int offset, int length) {
        int size = format.size();
        long start = framing.firstSlot() * size;
        if (framing.carrier().header() == 0) {
            return piece.read(start + position, into, offset, length);
        }
        int perSlot = framing.perSlot(format);
        int skip = (int) (position % perSlot);
        int slots = (skip + length + perSlot - 1) / perSlot;
        byte[] carriers = piece.copy(start + position / perSlot * size, slots * size);
        if (framing.carrier().checked()) {
            blotDamaged(carriers);
        }
        int done = 0;
        for (int at = framing.carrier().header(); done < length && at + skip < carriers.length; at += size, skip = 0) {
            int count = Math.min(length - done, Math.min(perSlot, carriers.length - at) - skip);
            System.arraycopy(carriers, at + skip, into, offset + done, count);
            done += count;
        }
        return done;
    }

    @Override
    public boolean forwardOnly() {
        return piece.forwardOnly();
    }

    /** Overwrites carriers whose checksum fails, so that decoding stops there instead of giving wrong bytes. */
    private void blotDamaged(byte[] carriers) {
        for (int at = 0; at + format.size() <= carriers.length; at += format.size()) {
            if (CacheHeader.computedChecksum(format.at(carriers, at)) != 0) {
                Arrays.fill(carriers, at, at + format.size(), (byte) -1);
            }
        }
    }
}
