package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;

/**
 * Remembers the short values that a transcoder has converted. A column of names or codes repeats a few of them, and
 * looking one up has none of the branches on its length and characters. It serves one column on one thread.
 */
final class RecentTexts {
    private static final int WORDS = 3;
    private static final int LONGEST = WORDS * Long.BYTES;
    private static final int PLACE_BITS = 7;

    /** An entry has the two lengths, the stored words, and the words of the text. */
    private static final int ENTRY = 8;

    private static final int TEXT = 1 + WORDS;

    /** Values that are not found cost this many times what found ones save, roughly. */
    private static final int MISS_COST = 2;

    private static final int MOST_CREDIT = 4 << PLACE_BITS;

    private final Transcoder transcoder;
    private final long[] entries = new long[ENTRY << PLACE_BITS];
    private int credit = MOST_CREDIT;

    RecentTexts(Transcoder transcoder) {
        this.transcoder = transcoder;
    }

    /** Whether enough values have been found so far. */
    boolean pays() {
        credit = Math.min(credit, MOST_CREDIT);
        return credit > 0;
    }

    /** As {@link Transcoder#toUtf8}. */
    int toUtf8(byte[] data, int offset, int length, byte[] out, int at) {
        if (length == 0 || length > LONGEST) {
            credit -= MISS_COST;
            return transcoder.toUtf8(data, offset, length, out, at);
        }
        // The words of a longer value overlap, and those of a shorter one are all the same.
        int last = Math.max(0, length - Long.BYTES);
        int unused = Math.max(0, Long.SIZE - Byte.SIZE * length);
        long first = ByteWords.get(data, offset) << unused;
        long middle = ByteWords.get(data, offset + (last >> 1)) << unused;
        long end = ByteWords.get(data, offset + last) << unused;
        int entry = (int) (((first + Long.rotateLeft(end, 9)) * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - PLACE_BITS))
                * ENTRY;
        long[] known = entries;
        if ((((int) known[entry] ^ length)
                        | (known[entry + 1] ^ first)
                        | (known[entry + 2] ^ middle)
                        | (known[entry + 3] ^ end))
                == 0) {
            credit++;
            ByteWords.put(out, at, known[entry + TEXT]);
            ByteWords.put(out, at + Long.BYTES, known[entry + TEXT + 1]);
            ByteWords.put(out, at + 2 * Long.BYTES, known[entry + TEXT + 2]);
            return at + (int) (known[entry] >>> Integer.SIZE);
        }
        credit -= MISS_COST;
        int next = transcoder.toUtf8(data, offset, length, out, at);
        if (next != Transcoder.MALFORMED && next - at <= LONGEST) {
            known[entry] = (long) (next - at) << Integer.SIZE | length;
            known[entry + 1] = first;
            known[entry + 2] = middle;
            known[entry + 3] = end;
            for (int word = 0; word < WORDS; word++) {
                known[entry + TEXT + word] = ByteWords.get(out, at + word * Long.BYTES);
            }
        }
        return next;
    }
}
