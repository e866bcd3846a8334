package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.batch.BytesVector;
import java.util.Arrays;

/** Text or bytes, end to end. Value i spans {@code offsets[i]} to {@code offsets[i + 1]}. */
final class BinaryValues extends PageValues {
    /** Values up to this long fit two words, with their length in the last byte. */
    private static final int SHORT = 2 * Long.BYTES - 1;
    /** At {@code 8 + n}, what keeps a word's first n bytes, for n from -8 to 15. */
    private static final long[] MASKS = new long[Long.BYTES + SHORT + 1];

    static {
        for (int bytes = 1; bytes <= SHORT; bytes++) {
            MASKS[Long.BYTES + bytes] = (MASKS[Long.BYTES + bytes - 1] << Byte.SIZE) | 0xff;
        }
    }

    private final boolean text;
    private final ByteSink data = new ByteSink();
    private int[] offsets = new int[1];
    /** What {@link #rest} gave: for each of a dictionary's entries, or for the range of a page that last got keys. */
    private long[] rests = new long[0];

    BinaryValues(boolean text) {
        this.text = text;
    }

    private int[] reserve(int more) {
        if (count + more >= offsets.length) {
            offsets = Arrays.copyOf(offsets, grown(offsets.length, count + more + 1));
        }
        return offsets;
    }

    @Override
    void add(Slice slice) {
        BytesVector source = (BytesVector) slice.vector();
        int[] sourceOffsets = source.offsets();
        int start = sourceOffsets[slice.from()];
        int[] target = reserve(slice.count());
        int shift = data.size() - start;
        int at = count + 1;
        int[] present = slice.present();
        int first = slice.first();
        for (int i = 0, values = slice.count(); i < values; i++) {
            target[at + i] = sourceOffsets[(present == null ? first + i : present[first + i]) + 1] + shift;
        }
        count += slice.count();
        data.write(source.data(), start, sourceOffsets[slice.to()] - start);
    }

    @Override
    void addOne(PageValues other, int index) {
        BinaryValues source = (BinaryValues) other;
        data.write(source.data.array(), source.offsets[index], source.length(index));
        reserve(1)[count + 1] = data.size();
        if (count == rests.length) {
            rests = Arrays.copyOf(rests, offsets.length);
        }
        rests[count] = rest(data.array(), offsets[count], length(count));
        count++;
    }

    private int length(int index) {
        return offsets[index + 1] - offsets[index];
    }

    @Override
    void truncate(int kept) {
        count = kept;
        data.resize(offsets[kept]);
        if (kept == 0) {
            data.clear();
        }
    }

    @Override
    int byteSize() {
        return data.size() + count * Integer.BYTES;
    }

    private static long firstWord(byte[] bytes, int at, int length) {
        return ByteWords.get(bytes, at) & MASKS[Math.min(length, SHORT) + Long.BYTES];
    }

    private static long secondWord(byte[] bytes, int at, int length) {
        return ByteWords.get(bytes, at + Long.BYTES) & MASKS[Math.min(length, SHORT)];
    }

    /** The length and all bytes after the first word of a short value. Of a longer one, a negative hash of them. */
    private static long rest(byte[] bytes, int at, int length) {
        return length <= SHORT ? secondWord(bytes, at, length) | (long) length << 56 : hashOfRest(bytes, at, length);
    }

    private static long hashOfRest(byte[] bytes, int start, int length) {
        int last = start + length - Long.BYTES;
        long hash = mix(ByteWords.get(bytes, last)) + length;
        for (int at = start + Long.BYTES; at < last; at += Long.BYTES) {
            hash = mix(hash) + ByteWords.get(bytes, at);
        }
        return mix(hash) | Long.MIN_VALUE;
    }

    private static long mix(long word) {
        long product = word * ChunkDictionary.SCRAMBLE;
        return (product ^ (product >>> 29)) * ChunkDictionary.SCRAMBLE;
    }

    /** A key is the first word plus a hash of the rest, so with equal keys, equal rests mean equal short values. */
    @Override
    void keys(int from, int to, long[] keys) {
        if (rests.length < to - from) {
            rests = new long[to - from];
        }
        byte[] bytes = data.array();
        int[] starts = offsets;
        long[] found = rests;
        for (int i = 0; i < to - from; i++) {
            int at = starts[from + i];
            int length = starts[from + i + 1] - at;
            long rest = rest(bytes, at, length);
            found[i] = rest;
            keys[i] = firstWord(bytes, at, length) + mix(rest);
        }
    }

    @Override
    boolean matches(int from, int to, char[] ids, PageValues entries) {
        BinaryValues known = (BinaryValues) entries;
        for (int i = from; i < to; i++) {
            long rest = rests[i - from];
            if (rest != known.rests[ids[i]] || (rest < 0 && !equalsAfterFirstWord(i, known, ids[i]))) {
                return false;
            }
        }
        return true;
    }

    private boolean equalsAfterFirstWord(int index, BinaryValues known, int id) {
        byte[] bytes = data.array();
        byte[] entry = known.data.array();
        int shift = known.offsets[id] - offsets[index];
        int last = offsets[index + 1] - Long.BYTES;
        if (known.offsets[id + 1] - Long.BYTES != last + shift) {
            return false;
        }
        long difference = ByteWords.get(bytes, last) ^ ByteWords.get(entry, last + shift);
        for (int at = offsets[index] + Long.BYTES; at < last; at += Long.BYTES) {
            difference |= ByteWords.get(bytes, at) ^ ByteWords.get(entry, at + shift);
        }
        return difference == 0;
    }

    @Override
    void writePlain(ByteSink out) {
        byte[] bytes = out.reserve(byteSize());
        byte[] source = data.array();
        int[] starts = offsets;
        int at = out.size();
        for (int i = 0, values = count; i < values; i++) {
            int length = starts[i + 1] - starts[i];
            ByteWords.putInt(bytes, at, length);
            ByteWords.copy(source, starts[i], bytes, at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
        out.resize(at);
    }

    @Override
    Bounds bounds() {
        int min = 0;
        int max = 0;
        long minKey = sortKey(0);
        long maxKey = minKey;
        for (int i = 1; i < count; i++) {
            long key = sortKey(i);
            if (key > minKey && key < maxKey) {
                continue;
            }
            if (key < minKey || (key == minKey && mayPrecede(i, min) && compare(i, this, min) < 0)) {
                min = i;
                minKey = key;
            } else if (key > maxKey || (key == maxKey && mayPrecede(max, i) && compare(i, this, max) > 0)) {
                max = i;
                maxKey = key;
            }
        }
        return new BinaryBounds(prefix(min), prefix(max), text);
    }

    /** For two values whose first words are equal. The second mostly spares comparing them whole. */
    private boolean mayPrecede(int a, int b) {
        return Long.compareUnsigned(secondKey(a), secondKey(b)) <= 0;
    }

    private long secondKey(int index) {
        return Long.reverseBytes(secondWord(data.array(), offsets[index], length(index)));
    }

    /** A number that orders values as their first eight bytes do. */
    private long sortKey(int index) {
        return Long.reverseBytes(firstWord(data.array(), offsets[index], length(index))) + Long.MIN_VALUE;
    }

    private int compare(int a, BinaryValues other, int b) {
        return Arrays.compareUnsigned(
                data.array(), offsets[a], offsets[a + 1], other.data.array(), other.offsets[b], other.offsets[b + 1]);
    }

    private byte[] prefix(int index) {
        int at = offsets[index];
        return Arrays.copyOfRange(data.array(), at, at + Math.min(length(index), BinaryBounds.LONGEST + 1));
    }
}
