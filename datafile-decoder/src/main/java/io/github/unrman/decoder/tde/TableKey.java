package io.github.unrman.decoder.tde;

import io.github.unrman.block.source.Decryption;
import io.github.unrman.decoder.schema.ColumnKey;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The key of a table's encrypted columns. Source: four published keys, with values that Oracle encrypted under them. */
public final class TableKey {
    private static final int SHA_1 = 1;
    private static final int NO_MAC = 2;
    private static final int GCM = 3;
    private static final int MAC_BYTES = 20;
    private static final int KEY_START = 16;
    private static final List<String> OTHER_ALGORITHMS = List.of("ARIA128", "ARIA192", "ARIA256", "SEED128", "GOST256");

    final Algorithm algorithm;
    final byte[] key;
    final int macBytes;

    private TableKey(Algorithm algorithm, byte[] key, int macBytes) {
        this.algorithm = algorithm;
        this.key = key;
        this.macBytes = macBytes;
    }

    /** Refuses unless the digest that is stored behind the key proves it. */
    public static TableKey unwrap(ColumnKey stored, @Nullable Decryption wallets) {
        Algorithm algorithm = algorithm(stored.algorithm());
        if (stored.integrity() != SHA_1 && stored.integrity() != NO_MAC) {
            throw unreadable(stored.integrity() == GCM ? "GCM" : "integrity algorithm " + stored.integrity());
        }
        if (wallets == null) {
            throw Refusal.of(
                    Reason.ENCRYPTED,
                    "it is encrypted under master key " + stored.masterKeyId(),
                    Remedy.use(Setting.WALLET, "with the wallet that has this key"));
        }
        byte[] plain = wallets.unwrap(stored.masterKeyId(), wrapped(stored));
        int end = KEY_START + algorithm.keyBytes;
        if (plain.length > end) {
            byte[] key = Arrays.copyOfRange(plain, KEY_START, end);
            if (hasDigest(plain, end, "SHA-1", key) || hasDigest(plain, end, "SHA-512", key)) {
                return new TableKey(algorithm, key, stored.integrity() == SHA_1 ? MAC_BYTES : 0);
            }
        }
        throw Refusal.of(
                Reason.ENCRYPTED,
                "master key " + stored.masterKeyId() + " does not unwrap the table's key: its digest does not match");
    }

    private static Algorithm algorithm(int number) {
        Algorithm[] read = Algorithm.values();
        if (number >= 1 && number <= read.length) {
            return read[number - 1];
        }
        long other = (long) number - read.length - 1;
        throw unreadable(
                other >= 0 && other < OTHER_ALGORITHMS.size()
                        ? OTHER_ALGORITHMS.get((int) other)
                        : "algorithm " + number);
    }

    /** A byte precedes the ciphertext. */
    private static byte[] wrapped(ColumnKey stored) {
        try {
            byte[] bytes = Base64.getMimeDecoder().decode(stored.wrapped());
            int length = (bytes.length - 1) / KEY_START * KEY_START;
            if (length > 0) {
                return Arrays.copyOfRange(bytes, 1, 1 + length);
            }
        } catch (IllegalArgumentException e) {
            // It is refused below.
        }
        throw Refusal.of(Reason.ENCRYPTED, "the table's key is stored in a form that is not known");
    }

    private static boolean hasDigest(byte[] plain, int at, String name, byte[] key) {
        try {
            byte[] digest = MessageDigest.getInstance(name).digest(key);
            return at + digest.length <= plain.length
                    && Arrays.equals(plain, at, at + digest.length, digest, 0, digest.length);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Refusal unreadable(String algorithm) {
        return Refusal.of(Reason.ENCRYPTED, "it is encrypted with " + algorithm + ", which cannot be read");
    }
}
