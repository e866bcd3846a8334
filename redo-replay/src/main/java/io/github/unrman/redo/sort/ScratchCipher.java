package io.github.unrman.redo.sort;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;

/** AES in counter mode by position in a file, under a key that exists only in this object. */
final class ScratchCipher {
    private static final int UNIT = 16;

    private final SecretKey key;

    ScratchCipher() {
        try {
            key = KeyGenerator.getInstance("AES").generateKey();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Encrypts or decrypts, which are the same. */
    void apply(long position, ByteBuffer from, ByteBuffer to) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            byte[] counter = ByteBuffer.allocate(UNIT)
                    .putLong(Long.BYTES, position / UNIT)
                    .array();
            cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
            cipher.update(new byte[(int) (position % UNIT)]);
            cipher.doFinal(from, to);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
