package io.github.unrman.decoder.tde;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;

/** A keyed cipher that takes each unit alone. It serves one thread. */
final class Units {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final Cipher cipher;

    Units(Cipher cipher) {
        this.cipher = cipher;
    }

    void run(byte[] from, int start, int length, byte[] to, int at) {
        try {
            cipher.update(from, start, length, to, at);
        } catch (ShortBufferException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** The length is a multiple of 8. */
    static void xor(byte[] from, int start, int length, byte[] into, int at) {
        for (int i = 0; i < length; i += Long.BYTES) {
            LONGS.set(into, at + i, (long) LONGS.get(into, at + i) ^ (long) LONGS.get(from, start + i));
        }
    }
}
