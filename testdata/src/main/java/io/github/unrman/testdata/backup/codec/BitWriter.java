package io.github.unrman.testdata.backup.codec;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Collects bits, most significant first. */
final class BitWriter {
    private byte[] bytes = new byte[4096];
    private int length;
    private long pending;
    private int pendingBits;

    /** The value must fit in the count, which is at most 32. */
    void write(int count, int value) {
        pending = (pending << count) | Integer.toUnsignedLong(value);
        pendingBits += count;
        if (pendingBits >= Integer.SIZE) {
            moveWholeBytes();
        }
    }

    void padToByte() {
        write(-pendingBits & 7, 0);
    }

    /** Hands over the whole bytes; the odd bits stay for the next call. */
    void drainTo(OutputStream out) throws IOException {
        moveWholeBytes();
        out.write(bytes, 0, length);
        length = 0;
    }

    private void moveWholeBytes() {
        if (length + Long.BYTES > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * bytes.length);
        }
        while (pendingBits >= Byte.SIZE) {
            pendingBits -= Byte.SIZE;
            bytes[length++] = (byte) (pending >>> pendingBits);
        }
    }
}
