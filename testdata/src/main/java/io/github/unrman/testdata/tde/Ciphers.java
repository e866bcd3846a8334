package io.github.unrman.testdata.tde;

import java.security.GeneralSecurityException;
import java.util.SplittableRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Java's own modes, by Oracle's numbers for the algorithms: 1 is 3DES168, and 2 to 4 are AES128 to AES256. */
final class Ciphers {
    private Ciphers() {}

    static int keyBytes(int algorithm) {
        return algorithm == 1 ? 24 : 8 * algorithm;
    }

    static int ivBytes(int algorithm) {
        return algorithm == 1 ? 8 : 16;
    }

    /** {@code mode} is such as {@code CBC/NoPadding}. */
    @SuppressWarnings("InsecureCryptoUsage") // These are Oracle's choices.
    static byte[] encrypt(int algorithm, String mode, byte[] key, byte[] iv, byte[] plain) {
        String name = algorithm == 1 ? "DESede" : "AES";
        try {
            Cipher cipher = Cipher.getInstance(name + "/" + mode);
            cipher.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key, 0, keyBytes(algorithm), name),
                    new IvParameterSpec(iv, 0, ivBytes(algorithm)));
            return cipher.doFinal(plain);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    static byte[] noise(long seed, String purpose, int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(seed * 1_000_003 + purpose.hashCode()).nextBytes(bytes);
        return bytes;
    }
}
