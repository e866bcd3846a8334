package io.github.unrman.testdata.tde;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;

/**
 * How one table's columns are encrypted.
 *
 * @param algorithm enc$.encalg; beyond 4 the values are in AES256 all the same
 * @param integrity enc$.intalg: 1 for a MAC, 2 for none
 * @param digest the one that follows the key
 */
public record ColumnEncryption(MasterKey master, int algorithm, int integrity, String digest, long seed) {
    /** Any eight seeds in a row give each algorithm with and without a MAC. */
    public static ColumnEncryption any(MasterKey master, int seed) {
        return new ColumnEncryption(master, 1 + seed % 4, 1 + seed / 4 % 2, seed % 5 == 4 ? "SHA-512" : "SHA-1", seed);
    }

    public byte[] key() {
        return Ciphers.noise(seed, "table", Ciphers.keyBytes(cipher()));
    }

    /** The bytes of enc$.colklc. */
    public byte[] wrappedKey() {
        try {
            byte[] sum = MessageDigest.getInstance(digest).digest(key());
            int used = 16 + key().length + sum.length;
            byte[] plain = new byte[(used / 16 + 1) * 16];
            Arrays.fill(plain, (byte) (plain.length - used));
            ByteBuffer.wrap(plain).put(Ciphers.noise(0, "lead", 16)).put(key()).put(sum);
            return wrapped(master, plain).getBytes(StandardCharsets.US_ASCII);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The text of enc$.colklc that unwraps to these bytes. */
    public static String wrapped(MasterKey master, byte[] plain) {
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(1 + plain.length)
                        .put((byte) 1)
                        .put(master.wrap(plain, true))
                        .array());
    }

    /** The salt follows from the value, so that a row that does not change keeps its bytes. */
    public byte[] encrypt(byte[] value, boolean salted) {
        long subject = seed + Arrays.hashCode(value);
        byte[] salt = Ciphers.noise(subject, "salt", salted ? Ciphers.ivBytes(cipher()) : 0);
        byte[] mac = Ciphers.noise(subject, "mac", integrity == 2 ? 0 : 20);
        byte[] text = Ciphers.encrypt(cipher(), "CBC/PKCS5Padding", key(), Arrays.copyOf(salt, 16), value);
        return ByteBuffer.allocate(text.length + mac.length + salt.length)
                .put(text)
                .put(mac)
                .put(salt)
                .array();
    }

    private int cipher() {
        return Math.min(algorithm, 4);
    }
}
