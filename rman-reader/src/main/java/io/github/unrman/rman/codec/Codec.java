package io.github.unrman.rman.codec;

import io.github.unrman.model.ByteWords;
import org.jspecify.annotations.Nullable;

/** The compression formats that a backup piece may hold. */
public enum Codec {
    /** Oracle's own format, RMAN's BASIC. */
    KGC,
    BZIP2,
    ZLIB,
    ZSTD,
    /** Deflate with no header or checksum. It has no magic, so only a trial finds it. */
    DEFLATE,
    /** LZO1X. It has no magic, so only a trial finds it. */
    LZO;

    /** The most bytes that {@link #byMagic} looks at. No stream with a magic is shorter. */
    public static final int MAGIC_BYTES = 4;

    /** The codec whose magic is at {@code offset}, or null. One random offset in 2,000 looks like zlib. */
    public static @Nullable Codec byMagic(byte[] data, int offset, int end) {
        if (end - offset < MAGIC_BYTES) {
            return null;
        }
        int head = ByteWords.bigEndianInt(data, offset);
        if (KgcDecoder.isMagic(head)) {
            return KGC;
        }
        if (Bzip2Decoder.isMagic(head)) {
            return BZIP2;
        }
        if (head == ZstdDecoder.MAGIC) {
            return ZSTD;
        }
        return DeflateDecoder.isZlibMagic(head) ? ZLIB : null;
    }

    /** A decoder for one thread, to be reused from stream to stream. */
    public Decoder newDecoder() {
        return switch (this) {
            case KGC, BZIP2 -> new BlockStreamDecoder(newBlockDecoder());
            case ZLIB -> DeflateDecoder.zlib();
            case DEFLATE -> DeflateDecoder.raw();
            case ZSTD -> new ZstdDecoder();
            case LZO -> new LzoDecoder();
        };
    }

    /** Whether a stream is made of blocks that can be decoded alone. */
    public boolean hasBlocks() {
        return this == KGC || this == BZIP2;
    }

    /** A decoder of single blocks for one thread. Only for a codec that {@link #hasBlocks}. */
    public BlockDecoder newBlockDecoder() {
        return switch (this) {
            case KGC -> new KgcDecoder();
            case BZIP2 -> new Bzip2Decoder();
            default -> throw new IllegalStateException(this + " has no independent blocks");
        };
    }
}
