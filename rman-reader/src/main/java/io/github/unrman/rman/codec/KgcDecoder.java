package io.github.unrman.rman.codec;

/**
 * Oracle's KGC format, as seen in Data Pump files of 11.2 to 23ai. It has bzip2's Huffman and move-to-front stages over
 * an order-2 Schindler transform, and no checksum. No stream with a second block has been seen: one is taken to follow
 * the first at once, with its own marker and fresh state.
 */
final class KgcDecoder extends BlockDecoder {
    /** The largest block seen has 337,943 bytes. */
    static final int MAX_BLOCK = 4 << 20;

    private static final int MAGIC = 0x4B4743; // KGC
    private static final int UNKNOWN_HEADER_BITS = 16;
    private static final Marker BLOCK = new Marker(0x484452, 24); // HDR
    private static final Marker END = new Marker(0x454E44, 24); // END

    private final HuffmanStage huffman = new HuffmanStage();
    private final MoveToFrontStage sorted = new MoveToFrontStage(MAX_BLOCK);
    private final InverseSchindler transform = new InverseSchindler();
    private final byte[] allBytes = new byte[256];
    private final PlainBuffer decoded = new PlainBuffer();

    KgcDecoder() {
        super(BLOCK, END);
        for (int value = 0; value < allBytes.length; value++) {
            allBytes[value] = (byte) value;
        }
    }

    static boolean isMagic(int head) {
        return head >>> 8 == MAGIC;
    }

    @Override
    void readStreamHeader(BitReader bits) {
        StreamGuard.check(bits.read(24) == MAGIC, "no KGC magic");
        bits.read(UNKNOWN_HEADER_BITS);
    }

    @Override
    int decodeBlock(BitReader bits) {
        byte last = (byte) bits.read(8);
        byte secondLast = (byte) bits.read(8);
        int first = bits.read(8);
        int second = bits.read(8);
        sorted.start(allBytes);
        huffman.decode(bits, HuffmanTable.MAX_SYMBOLS, sorted);
        int count = sorted.length();
        StreamGuard.check(count > 0, "a block is empty");
        byte[] block = decoded.reserve(count);
        transform.invert(sorted, first, second, block);
        StreamGuard.check(
                block[count - 1] == last && block[Math.max(count - 2, 0)] == secondLast,
                "a block's last bytes are not those in its header");
        decoded.backup(count);
        return count;
    }

    @Override
    void readTrailer(BitReader bits, boolean afterAllBlocks) {}

    @Override
    int readBlock(byte[] plain, int offset, int wanted) {
        return decoded.read(plain, offset, wanted);
    }
}
