package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import java.util.Arrays;

/** The definition levels of one page of a column that is no list: a bit for each row, set if it has a value. */
final class Presence {
    private long[] bits = new long[0];
    private int count;

    int count() {
        return count;
    }

    int byteSize() {
        return count / Byte.SIZE;
    }

    void addNulls(int rows) {
        count += rows;
        if (count / Long.SIZE >= bits.length) {
            bits = Arrays.copyOf(bits, PageValues.grown(bits.length, count / Long.SIZE + 1));
        }
    }

    void add(Slice slice) {
        int start = count;
        addNulls(slice.to() - slice.from());
        int[] present = slice.present();
        if (present == null) {
            bits[start / Long.SIZE] |= -1L << start;
            Arrays.fill(bits, start / Long.SIZE + 1, count / Long.SIZE + 1, -1L);
            bits[count / Long.SIZE] &= ~(-1L << count);
        } else {
            set(present, slice.first(), slice.first() + slice.count(), start - slice.from());
        }
    }

    private void set(int[] rows, int from, int to, int shift) {
        for (int i = from; i < to; i++) {
            int bit = rows[i] + shift;
            bits[bit >>> 6] |= 1L << bit;
        }
    }

    /** Writes the levels as {@link HybridEncoder} would, but a word at a time, and forgets them. */
    void drainTo(ByteSink out) {
        int words = (count + Long.SIZE - 1) / Long.SIZE;
        if (count % Long.SIZE != 0 && bits[words - 1] == ~(-1L << count)) {
            bits[words - 1] = -1L;
        }
        for (int from = 0, to; from < words; from = to) {
            boolean run = startsRun(from, words);
            to = from + 1;
            while (to < words && (run ? bits[to] == bits[from] : !startsRun(to, words))) {
                to++;
            }
            int levels = Math.min(count, to * Long.SIZE) - from * Long.SIZE;
            if (run) {
                HybridEncoder.writeRun((int) bits[from] & 1, levels, 1, out);
            } else {
                writePacked(from, (levels + Byte.SIZE - 1) / Byte.SIZE, out);
            }
        }
        Arrays.fill(bits, 0, words, 0);
        count = 0;
    }

    /** A run of one word would save little, and its headers hinder the compression of the bits around it. */
    private boolean startsRun(int word, int words) {
        long first = bits[word];
        return ((first ^ (first >> 1)) | (first ^ bits[Math.min(word + 1, words - 1)])) == 0;
    }

    private void writePacked(int from, int bytes, ByteSink out) {
        out.writeVarint(((long) bytes << 1) | 1);
        byte[] target = out.reserve(bytes);
        for (int at = 0; at < bytes; at += Long.BYTES) {
            ByteWords.put(target, out.size() + at, bits[from + at / Long.BYTES]);
        }
        out.resize(out.size() + bytes);
    }
}
