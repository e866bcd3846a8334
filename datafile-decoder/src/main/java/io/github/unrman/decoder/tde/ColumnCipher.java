package io.github.unrman.decoder.tde;

import io.github.unrman.block.source.Decryption;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.ColumnKey;
import io.github.unrman.decoder.value.Span;
import java.util.Arrays;
import java.util.function.Consumer;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/**
 * Replaces one column's cells in each batch by their plain bytes. A value is ciphertext in CBC, then any MAC, then any
 * salt, which is the IV. The MAC's formula is not known, so length and padding are all that can be checked.
 */
public final class ColumnCipher implements Consumer<Cells> {
    private final int position;
    private final Units cipher;
    private final int unit;
    private final int saltBytes;
    private final int trailerBytes;
    private byte[] gathered = {};

    public ColumnCipher(int position, ColumnKey stored, @Nullable Decryption wallets) {
        TableKey key = TableKey.unwrap(stored, wallets);
        this.position = position;
        cipher = key.algorithm.start(Cipher.DECRYPT_MODE, key.key);
        unit = key.algorithm.unit;
        saltBytes = stored.salted() ? unit : 0;
        trailerBytes = key.macBytes + saltBytes;
    }

    @Override
    public void accept(Cells cells) {
        int total = gather(cells);
        int at = cells.allocate(total);
        cipher.run(gathered, 0, total, cells.data(), at);
        unchain(cells, at);
    }

    /** Puts all ciphertexts side by side, so that one call decrypts them. */
    private int gather(Cells cells) {
        long[] spans = cells.column(position);
        byte[] data = cells.data();
        int total = 0;
        for (int row = 0; row < cells.rows(); row++) {
            int length = Span.length(spans[row]) - trailerBytes;
            if (length > 0 && (length & (unit - 1)) == 0) {
                if (total + length > gathered.length) {
                    gathered = Arrays.copyOf(gathered, 2 * (total + length));
                }
                System.arraycopy(data, Span.offset(spans[row]), gathered, total, length);
                total += length;
            } else if (Span.length(spans[row]) > 0) {
                reject(cells, row, "its length is not that of an encrypted value");
            }
        }
        return total;
    }

    private void unchain(Cells cells, int first) {
        long[] spans = cells.column(position);
        byte[] data = cells.data();
        for (int row = 0, at = first; row < cells.rows(); row++) {
            int length = Span.length(spans[row]) - trailerBytes;
            if (length > 0) {
                int start = Span.offset(spans[row]);
                Units.xor(data, start + length + trailerBytes - saltBytes, saltBytes, data, at);
                Units.xor(data, start, length - unit, data, at + unit);
                int padding = data[at + length - 1];
                if (padding < length && isPadding(data, at + length, padding)) {
                    spans[row] = Span.of(at, length - padding);
                } else {
                    reject(cells, row, "it does not decrypt with the table's key");
                }
                at += length;
            }
        }
    }

    private boolean isPadding(byte[] data, int end, int count) {
        if (count < 1 || count > unit) {
            return false;
        }
        int differences = 0;
        for (int at = end - count; at < end; at++) {
            differences |= data[at] ^ count;
        }
        return differences == 0;
    }

    private void reject(Cells cells, int row, String reason) {
        cells.column(position)[row] = Span.NULL;
        cells.unreadable().add(new Cells.Unreadable(position, row, reason, null));
    }
}
