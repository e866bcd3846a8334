package io.github.unrman.rman.codec;

import io.github.unrman.model.ByteWords;
import java.util.zip.CRC32;

/** bzip2's CRC is zlib's with all bits in the other order, so mirroring the bytes lets the JDK's fast one compute it. */
final class Bzip2Crc {
    private final CRC32 mirrored = new CRC32();

    /** Adds bytes, and spoils them. The array's length is a multiple of 8. */
    void update(byte[] scratch, int length) {
        for (int i = 0; i < length; i += Long.BYTES) {
            long word = ByteWords.get(scratch, i);
            word = ((word & 0x5555555555555555L) << 1) | ((word >>> 1) & 0x5555555555555555L);
            word = ((word & 0x3333333333333333L) << 2) | ((word >>> 2) & 0x3333333333333333L);
            word = ((word & 0x0F0F0F0F0F0F0F0FL) << 4) | ((word >>> 4) & 0x0F0F0F0F0F0F0F0FL);
            ByteWords.put(scratch, i, word);
        }
        mirrored.update(scratch, 0, length);
    }

    int value() {
        return Integer.reverse((int) mirrored.getValue());
    }
}
