package io.github.unrman.testdata.backup.codec;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes KGC, the codec of BASIC compression: bzip2's entropy coding after a sort on two bytes of context. */
final class KgcStream extends BatchingStream {
    private static final int MAGIC = 0x4B4743; // KGC
    private static final int AFTER_MAGIC = 0x8001;
    private static final int BLOCK_MARKER = 0x484452; // HDR
    private static final int END_MARKER = 0x454E44; // END

    private final OutputStream out;
    private final BitWriter bits = new BitWriter();
    private byte[] held = new byte[0];

    KgcStream(OutputStream out, int blockBytes) {
        super(out, blockBytes);
        this.out = out;
        bits.write(24, MAGIC);
        bits.write(16, AFTER_MAGIC);
    }

    /** Each block waits for the next, since a last one of a single byte has no edges and must join it. */
    @Override
    protected void writeBatch(byte[] bytes, int length) throws IOException {
        if (length == 1) {
            held = Arrays.copyOf(held, held.length + 1);
            held[held.length - 1] = bytes[0];
        } else {
            writeHeld();
            held = Arrays.copyOf(bytes, length);
        }
    }

    @Override
    protected void finish() throws IOException {
        writeHeld();
        bits.write(24, END_MARKER);
        bits.padToByte();
        bits.drainTo(out);
    }

    private void writeHeld() throws IOException {
        int length = held.length;
        if (length == 1) {
            throw new IllegalArgumentException("KGC has no known form for a single byte");
        }
        if (length > 0) {
            bits.write(24, BLOCK_MARKER);
            for (int edge : new int[] {length - 1, length - 2, 0, 1}) {
                bits.write(Byte.SIZE, held[edge] & 0xFF);
            }
            new HuffmanTables(KgcSymbols.of(held)).writeTo(bits);
            bits.drainTo(out);
        }
    }
}
