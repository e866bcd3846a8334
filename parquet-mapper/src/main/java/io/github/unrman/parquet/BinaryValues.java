package io.github.unrman.parquet;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.batch.BytesVector;
import java.util.Arrays;

/** Text or bytes, end to end. Value i spans {@code offsets[i]} to {@code offsets[i + 1]}. */
final class BinaryValues extends PageValues {
    /** Values up to this long are handled as two masked words, with no branch on their length. */
    private static final int SHORT = 2 * Long.BYTES;
    /** At {@code 8 + n}, what keeps a word's first n bytes, for n from -8 to 16. */
    private static final long[] MASKS = new long[Long.BYTES + SHORT + 1];

    static {
        for (int bytes = 1; bytes <= SHORT; bytes++) {
            MASKS[Long.BYTES + bytes] = (MASKS[Long.BYTES + bytes - 1] << Byte.SIZE) | 0xff;
        }
    }

    private final boolean text;
    private final ByteSink data = new ByteSink();
    private int[] offsets = new int[1];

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
        for (int i = 0; i < slice.count(); i++) {
            target[at + i] = sourceOffsets[slice.row(i) + 1] + shift;
        }
        count += slice.count();
        data.write(source.data(), start, sourceOffsets[slice.to()] - start);
    }

    @Override
    void addOne(PageValues other, int index) {
        BinaryValues source = (BinaryValues) other;
        data.write(source.data.array(), source.offsets[index], source.length(index));
        reserve(1)[++count] = data.size();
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

    private long firstWord(int index) {
        return ByteWords.get(data.array(), offsets[index]) & MASKS[Math.min(length(index), SHORT) + Long.BYTES];
    }

    private long secondWord(int index) {
        return ByteWords.get(data.array(), offsets[index] + Long.BYTES) & MASKS[Math.min(length(index), SHORT)];
    }

    /** A key is the first word plus a hash of the rest, so with equal keys, equal rests mean equal values. */
    @Override
    void keys(int from, int to, long[] keys) {
        for (int i = from; i < to; i++) {
            long rest = mix(length(i), secondWord(i));
            keys[i - from] = firstWord(i) + (length(i) > SHORT ? mixLongValue(rest, i) : rest);
        }
    }

    private long mixLongValue(long start, int index) {
        byte[] bytes = data.array();
        int last = offsets[index + 1] - Long.BYTES;
        long hash = mix(start, ByteWords.get(bytes, last));
        for (int at = offsets[index] + SHORT; at < last; at += Long.BYTES) {
            hash = mix(hash, ByteWords.get(bytes, at));
        }
        return hash;
    }

    private static long mix(long hash, long word) {
        long product = (hash * ChunkDictionary.SCRAMBLE + word) * ChunkDictionary.SCRAMBLE;
        return product ^ (product >>> 29);
    }

    @Override
    boolean matches(int from, int to, char[] ids, PageValues entries) {
        BinaryValues known = (BinaryValues) entries;
        for (int i = from; i < to; i++) {
            int id = ids[i];
            if (length(i) != known.length(id)
                    || secondWord(i) != known.secondWord(id)
                    || (length(i) > SHORT && compare(i, known, id) != 0)) {
                return false;
            }
        }
        return true;
    }

    @Override
    void writePlain(ByteSink out) {
        byte[] bytes = out.reserve(byteSize());
        byte[] source = data.array();
        int at = out.size();
        for (int i = 0; i < count; i++) {
            int from = offsets[i];
            int length = offsets[i + 1] - from;
            ByteWords.put(bytes, at, length);
            at += Integer.BYTES;
            if (length <= SHORT) {
                ByteWords.put(bytes, at, ByteWords.get(source, from));
                ByteWords.put(bytes, at + Long.BYTES, ByteWords.get(source, from + Long.BYTES));
            } else {
                System.arraycopy(source, from, bytes, at, length);
            }
            at += length;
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
        return Long.reverseBytes(secondWord(a)) + Long.MIN_VALUE <= Long.reverseBytes(secondWord(b)) + Long.MIN_VALUE;
    }

    /** A number that orders values as their first eight bytes do. */
    private long sortKey(int index) {
        return Long.reverseBytes(firstWord(index)) + Long.MIN_VALUE;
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
