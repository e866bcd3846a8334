package io.github.unrman.rman.codec;

/**
 * Decodes the blocks of a KGC or bzip2 stream one at a time and in any order: on many threads, from a restart point,
 * or after damage. A bit offset is 8 times an {@link Input} position plus the bit, most significant first. It may not
 * lie in a byte behind the input's position.
 */
public abstract sealed class BlockDecoder permits KgcDecoder, Bzip2Decoder {
    private final Marker blockMarker;
    private final Marker endMarker;
    private final BitReader bits = new BitReader();
    private int length;

    BlockDecoder(Marker blockMarker, Marker endMarker) {
        this.blockMarker = blockMarker;
        this.endMarker = endMarker;
    }

    /** Checks the stream header at the input's position, and returns the bit offset of the marker after it. */
    public final long firstBlock(Input input) {
        bits.seek(input, input.position() * Byte.SIZE);
        readStreamHeader(bits);
        return bits.position();
    }

    /**
     * Decodes and checks the block whose marker is at {@code bit}. Returns the bit offset of its end, where the next
     * block or the end marker starts, and leaves the input in that byte. {@link #read} then gives the plain bytes.
     *
     * @throws MalformedStream if no sound block is there
     */
    public final long decode(Input input, long bit) {
        length = 0;
        bits.seek(input, bit);
        StreamGuard.check(blockMarker.consume(bits), "no block marker");
        length = decodeBlock(bits);
        return bits.position();
    }

    /** The count of plain bytes in the block just decoded: up to 4 MiB for KGC, and 47 MB for bzip2. */
    public final int length() {
        return length;
    }

    /** Copies out the block's next bytes. Returns their count, less than {@code wanted} only at its end, then -1. */
    public final int read(byte[] plain, int offset, int wanted) {
        return length == 0 ? -1 : readBlock(plain, offset, wanted);
    }

    /**
     * If the end marker is at {@code bit}, moves the input past the stream and returns true. Otherwise the input stays
     * in the byte of {@code bit}.
     *
     * @throws MalformedStream if the input ends first
     */
    public final boolean endsStream(Input input, long bit) {
        return endsStream(input, bit, false);
    }

    /** With {@code afterAllBlocks}, the stream's own checksum is held against the blocks decoded since its header. */
    final boolean endsStream(Input input, long bit, boolean afterAllBlocks) {
        bits.seek(input, bit);
        if (!endMarker.consume(bits)) {
            return false;
        }
        readTrailer(bits, afterAllBlocks);
        bits.skipToByteBoundary();
        return true;
    }

    /**
     * The first bit offset from {@code fromBit} at which a block marker lies wholly before byte {@code end}, or -1.
     * Offsets count from the array's start, and a marker touches at most 7 bytes. It is only a candidate: KGC's
     * marker occurs by chance once in 2 MB, and {@link #decode} soon rejects those.
     */
    public final long findBlock(byte[] data, long fromBit, int end) {
        return blockMarker.find(data, fromBit, end);
    }

    abstract void readStreamHeader(BitReader from);

    /** Decodes what follows a block marker, and returns its count of plain bytes. */
    abstract int decodeBlock(BitReader from);

    abstract int readBlock(byte[] plain, int offset, int wanted);

    abstract void readTrailer(BitReader from, boolean afterAllBlocks);
}
