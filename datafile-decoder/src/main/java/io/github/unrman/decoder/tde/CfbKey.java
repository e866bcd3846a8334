package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import java.util.Arrays;
import javax.crypto.Cipher;

/**
 * A key that blocks may be encrypted with, in CFB from the end of the cache header. Only the first unit, the head, depends
 * on the IV. It is safe for many threads.
 */
final class CfbKey {
    static final int START = CacheHeader.SIZE;

    final Algorithm algorithm;
    private final byte[] key;

    @SuppressWarnings("ThreadLocalUsage") // Each key needs its own.
    private final ThreadLocal<Units> ciphers;

    CfbKey(Algorithm algorithm, byte[] bytes) {
        this.algorithm = algorithm;
        key = Arrays.copyOf(bytes, algorithm.keyBytes);
        ciphers = ThreadLocal.withInitial(() -> algorithm.start(Cipher.ENCRYPT_MODE, key));
    }

    /** Where a block's last whole unit ends. With AES, 8 bytes are left before the tail. */
    int endOfUnits(Block block) {
        return START + (block.size() - START - CacheHeader.TAIL_SIZE) / algorithm.unit * algorithm.unit;
    }

    /**
     * Fills in all of a block but its head.
     *
     * @param withRest whether the bytes after the last whole unit are encrypted too
     */
    void decryptBody(Block stored, boolean withRest, byte[] plain) {
        Units cipher = ciphers.get();
        byte[] data = stored.data();
        int base = stored.offset();
        int unit = algorithm.unit;
        int end = endOfUnits(stored);
        System.arraycopy(data, base, plain, 0, START);
        cipher.run(data, base + START, end - START - unit, plain, START + unit);
        Units.xor(data, base + START + unit, end - START - unit, plain, START + unit);
        System.arraycopy(data, base + end, plain, end, stored.size() - end);
        if (withRest) {
            byte[] stream = new byte[unit];
            cipher.run(data, base + end - unit, unit, stream, 0);
            Units.xor(stream, 0, stored.size() - CacheHeader.TAIL_SIZE - end, plain, end);
        }
    }

    void decryptHead(Block stored, byte[] iv, byte[] plain) {
        ciphers.get().run(iv, 0, iv.length, plain, START);
        Units.xor(stored.data(), stored.offset() + START, iv.length, plain, START);
    }

    /** A block with all but its head decrypted. */
    Block body(Block stored, boolean withRest) {
        byte[] plain = new byte[stored.size()];
        decryptBody(stored, withRest, plain);
        return Block.of(plain, stored.bigEndian());
    }

    /** The IV of a block whose head is known to be zeros. */
    byte[] ivOfZeroHead(Block stored) {
        byte[] iv = new byte[algorithm.unit];
        algorithm.start(Cipher.DECRYPT_MODE, key).run(stored.data(), stored.offset() + START, iv.length, iv, 0);
        return iv;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof CfbKey that && algorithm == that.algorithm && Arrays.equals(key, that.key);
    }

    /** It tells nothing of the key, since the default text shows it. */
    @Override
    public int hashCode() {
        return algorithm.keyBytes;
    }
}
