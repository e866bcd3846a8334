package io.github.unrman.decoder.tde;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/** The ciphers that are read, in the order of Oracle's numbers for them, from 1. */
enum Algorithm {
    TRIPLE_DES("3DES168", "DESede", 24, 8),
    AES128("AES128", "AES", 16, 16),
    AES192("AES192", "AES", 24, 16),
    AES256("AES256", "AES", 32, 16);

    final String oracleName;
    final int keyBytes;

    /** The size of a cipher block. Here that is called a unit, to tell it from Oracle's blocks. */
    final int unit;

    private final String javaName;

    Algorithm(String oracleName, String javaName, int keyBytes, int unit) {
        this.oracleName = oracleName;
        this.javaName = javaName;
        this.keyBytes = keyBytes;
        this.unit = unit;
    }

    /**
     * The bare cipher under the first bytes of a key. Its callers chain the units, which lets them pass many at once with
     * no new start for each IV.
     */
    @SuppressWarnings("InsecureCryptoUsage")
    Units start(int direction, byte[] key) {
        try {
            Cipher cipher = Cipher.getInstance(javaName + "/ECB/NoPadding");
            cipher.init(direction, new SecretKeySpec(key, 0, keyBytes, javaName));
            return new Units(cipher);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java lacks " + javaName, e);
        }
    }
}
