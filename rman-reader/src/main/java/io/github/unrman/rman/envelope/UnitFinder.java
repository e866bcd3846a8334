package io.github.unrman.rman.envelope;

import io.github.unrman.rman.codec.BlockDecoder;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.io.Bytes;
import org.jspecify.annotations.Nullable;

/** Proposes where the next unit of a payload may start, without decoding what lies between. Decoding decides. */
public final class UnitFinder {
    private static final int WINDOW = 128 << 10;
    private static final int OVERLAP = 2 * ChunkStart.BYTES;

    private final Bytes payload;
    private final BlockFormat format;
    private final Framing framing;
    private final boolean atBlocks;
    private final @Nullable BlockDecoder markers;
    private volatile byte[] magic = new byte[0];
    private byte[] window = new byte[0];
    private long windowStart;

    /** With {@code atBlocks}, only chunks that open with an Oracle block are proposed, which spares many long trials. */
    public UnitFinder(Bytes payload, BlockFormat format, Framing framing, boolean atBlocks) {
        this.atBlocks = atBlocks;
        this.payload = payload;
        this.format = format;
        this.framing = framing;
        markers = framing.codec().hasBlocks() ? framing.codec().newBlockDecoder() : null;
    }

    /** Whether the proposals of {@link #following} are good enough for threads to work on. */
    public boolean isReliable() {
        return framing.lengthField() != null || (framing.codec() != Codec.LZO && framing.codec() != Codec.DEFLATE);
    }

    /** Takes note of a sound unit. zlib's magic is common by chance, but all chunks of a piece have the same. */
    public void confirm(long unit) {
        if (magic.length == 0) {
            magic = payload.copy(unit / Byte.SIZE, 2);
        }
    }

    /** The likely place of the unit after a sound one, or -1. */
    public synchronized long following(long unit) {
        Framing.LengthField field = framing.lengthField();
        if (field == null) {
            boolean blind = framing.codec() == Codec.ZLIB && magic.length == 0;
            return blind ? -1 : search(unit, (long) Envelope.MAX_CHUNK_BYTES * Byte.SIZE);
        }
        byte[] prefix = payload.copy(unit / Byte.SIZE - framing.prefix(), framing.prefix());
        long length = prefix.length < framing.prefix() ? 0 : field.read(prefix, 0);
        return isChunkLength(length) ? unit + (length + framing.prefix()) * Byte.SIZE : -1;
    }

    /** The first place after another, and not much further than a count of bits, that could start a unit; or -1. */
    public synchronized long search(long after, long bits) {
        long from = after + 1;
        while (from - after < bits) {
            long start = Math.max(0, from / Byte.SIZE - framing.prefix());
            if (start < windowStart || from / Byte.SIZE + 2 * OVERLAP > windowStart + window.length) {
                windowStart = start;
                window = payload.copy(start, WINDOW + framing.prefix());
            }
            long found = searchWindow(from - windowStart * Byte.SIZE);
            if (found >= 0 || window.length < WINDOW + framing.prefix()) {
                return found < 0 ? -1 : windowStart * Byte.SIZE + found;
            }
            from = Math.max(from, (windowStart + window.length - OVERLAP) * Byte.SIZE);
        }
        return -1;
    }

    private long searchWindow(long fromBit) {
        if (markers != null) {
            return markers.findBlock(window, fromBit, window.length);
        }
        int first = (int) Math.max(framing.prefix(), (fromBit + Byte.SIZE - 1) / Byte.SIZE);
        for (int at = first; at <= window.length - ChunkStart.BYTES; at++) {
            if (mayStart(at) && (!atBlocks || ChunkStart.mayBe(framing.codec(), window, at, format))) {
                return (long) at * Byte.SIZE;
            }
        }
        return -1;
    }

    private boolean mayStart(int at) {
        Codec codec = framing.codec();
        if (codec == Codec.ZLIB && magic.length == 2) {
            return window[at] == magic[0] && window[at + 1] == magic[1];
        }
        Framing.LengthField field = framing.lengthField();
        return (field == null || codec == Codec.ZLIB || codec == Codec.ZSTD)
                ? ChunkStart.mayBe(codec, window, at, format)
                : isChunkLength(field.read(window, at - framing.prefix()));
    }

    private static boolean isChunkLength(long length) {
        return length > 0 && length <= Envelope.MAX_CHUNK_BYTES;
    }
}
