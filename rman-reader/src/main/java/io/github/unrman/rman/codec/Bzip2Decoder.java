package io.github.unrman.rman.codec;

/** The bzip2 format. A block's CRC is checked before any of its bytes are given out. */
final class Bzip2Decoder extends BlockDecoder {
    /** The limit of the highest level. It serves for all, as a block decoded alone does not know its level. */
    static final int MAX_BLOCK = 900_000;

    private static final int MAGIC = 0x425A68; // BZh
    private static final Marker BLOCK = new Marker(0x314159265359L, 48);
    private static final Marker END = new Marker(0x177245385090L, 48);

    private final HuffmanStage huffman = new HuffmanStage();
    private final MoveToFrontStage sorted = new MoveToFrontStage(MAX_BLOCK);
    private final InverseBurrowsWheeler transform = new InverseBurrowsWheeler();
    private final RunExpander runs = new RunExpander();
    private final byte[] usedBytes = new byte[256];
    private final byte[] scratch = new byte[16 * 1024];
    private int streamCrc;

    Bzip2Decoder() {
        super(BLOCK, END);
    }

    static boolean isMagic(int head) {
        int level = (head & 0xFF) - '0';
        return head >>> 8 == MAGIC && level >= 1 && level <= 9;
    }

    @Override
    void readStreamHeader(BitReader bits) {
        StreamGuard.check(isMagic(bits.read(32)), "no bzip2 magic");
        streamCrc = 0;
    }

    @Override
    int decodeBlock(BitReader bits) {
        int crc = bits.read(32);
        StreamGuard.check(!bits.readBit(), "a block is randomised, which bzip2 has not done since 1999");
        int origin = bits.read(24);
        int usedCount = readUsedBytes(bits);
        sorted.start(usedBytes);
        huffman.decode(bits, usedCount + 2, sorted);
        StreamGuard.check(origin < sorted.length(), "a block's origin is past its end");
        transform.invert(sorted.bytes(), sorted.length(), sorted.counts(), origin);
        int length = checkedLength(crc);
        streamCrc = Integer.rotateLeft(streamCrc, 1) ^ crc;
        runs.start(sorted.bytes(), sorted.length());
        return length;
    }

    private int readUsedBytes(BitReader bits) {
        int usedRanges = bits.read(16);
        int count = 0;
        for (int value = 0; value < 256; value++) {
            if ((usedRanges & (0x8000 >>> (value / 16))) != 0 && bits.readBit()) {
                usedBytes[count++] = (byte) value;
            }
        }
        StreamGuard.check(count > 0, "a block uses no byte value");
        return count;
    }

    private int checkedLength(int expectedCrc) {
        Bzip2Crc crc = new Bzip2Crc();
        int total = 0;
        runs.start(sorted.bytes(), sorted.length());
        for (int count; (count = runs.read(scratch, 0, scratch.length)) > 0; total += count) {
            crc.update(scratch, count);
        }
        StreamGuard.check(crc.value() == expectedCrc, "a block's CRC is wrong");
        return total;
    }

    @Override
    void readTrailer(BitReader bits, boolean afterAllBlocks) {
        int crc = bits.read(32);
        StreamGuard.check(!afterAllBlocks || crc == streamCrc, "the stream's CRC is wrong");
    }

    @Override
    int readBlock(byte[] plain, int offset, int wanted) {
        return runs.read(plain, offset, wanted);
    }
}
