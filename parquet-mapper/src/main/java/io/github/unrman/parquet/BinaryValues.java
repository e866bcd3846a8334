package io.github.unrman.parquet;

import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;

/** Text or bytes, end to end. Value i spans {@code offsets[i]} to {@code offsets[i + 1]}. */
final class BinaryValues extends Values {
    /** Set in the keys that are hashes. The key of a shorter value is its bytes and its length. */
    private static final long HASHED = Long.MIN_VALUE;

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
    void add(ColumnVector vector, int from, int to) {
        BytesVector source = (BytesVector) vector;
        int[] sourceOffsets = source.offsets();
        boolean[] nulls = source.nulls();
        int[] target = reserve(to - from);
        int shift = data.size() - sourceOffsets[from];
        int end = count;
        for (int row = from; row < to; row++) {
            target[end + 1] = sourceOffsets[row + 1] + shift;
            end += nulls[row] ? 0 : 1;
        }
        count = end;
        data.write(source.data(), sourceOffsets[from], sourceOffsets[to] - sourceOffsets[from]);
    }

    @Override
    void addOne(Values other, int index) {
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

    /** The first eight bytes, little-endian, with zeros for those that a short value lacks. */
    private static long head(byte[] bytes, int at, int length) {
        int halfBits = Math.min(length, Long.BYTES) * (Byte.SIZE / 2);
        return ByteSink.word(bytes, at) & ~(-1L << halfBits << halfBits);
    }

    @Override
    void keys(int from, int to, long[] keys) {
        byte[] bytes = data.array();
        for (int i = from; i < to; i++) {
            int at = offsets[i];
            int length = offsets[i + 1] - at;
            keys[i - from] =
                    length < Long.BYTES ? head(bytes, at, length) | ((long) length << 56) : hash(bytes, at, length);
        }
    }

    private static long hash(byte[] bytes, int from, int length) {
        int last = from + length - Long.BYTES;
        long hash = mix(length, ByteSink.word(bytes, last));
        for (int at = from; at < last; at += Long.BYTES) {
            hash = mix(hash, ByteSink.word(bytes, at));
        }
        return hash | HASHED;
    }

    private static long mix(long hash, long word) {
        long product = (hash * Dictionary.SCRAMBLE + word) * Dictionary.SCRAMBLE;
        return product ^ (product >>> 29);
    }

    @Override
    boolean matches(int from, int to, char[] ids, Values entries) {
        BinaryValues known = (BinaryValues) entries;
        for (int i = from; i < to; i++) {
            if (length(i) >= Long.BYTES && !longValueEquals(i, known, ids[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean longValueEquals(int index, BinaryValues other, int otherIndex) {
        int otherAt = other.offsets[otherIndex];
        return Arrays.equals(
                data.array(),
                offsets[index],
                offsets[index + 1],
                other.data.array(),
                otherAt,
                other.offsets[otherIndex + 1]);
    }

    @Override
    void writePlain(ByteSink out) {
        for (int i = 0; i < count; i++) {
            out.writeLittleEndian(length(i), Integer.BYTES);
            out.write(data.array(), offsets[i], length(i));
        }
    }

    @Override
    Encoding writeDirect(Workspace workspace, ByteSink out) {
        long[] lengths = workspace.words(count);
        for (int i = 0; i < count; i++) {
            lengths[i] = length(i);
        }
        workspace.delta.write(lengths, count, out);
        out.write(data.array(), 0, data.size());
        return Encoding.DELTA_LENGTH_BYTE_ARRAY;
    }

    @Override
    Bounds bounds() {
        int min = 0;
        int max = 0;
        long minKey = sortKey(0);
        long maxKey = minKey;
        for (int i = 1; i < count; i++) {
            long key = sortKey(i);
            if (key < minKey || (key == minKey && compare(i, min) < 0)) {
                min = i;
                minKey = key;
            } else if (key > maxKey || (key == maxKey && compare(i, max) > 0)) {
                max = i;
                maxKey = key;
            }
        }
        return new BinaryBounds(prefix(min), prefix(max), text);
    }

    /** A number that orders values as their first eight bytes do. */
    private long sortKey(int index) {
        return Long.reverseBytes(head(data.array(), offsets[index], length(index))) + Long.MIN_VALUE;
    }

    private int compare(int a, int b) {
        byte[] bytes = data.array();
        return Arrays.compareUnsigned(bytes, offsets[a], offsets[a + 1], bytes, offsets[b], offsets[b + 1]);
    }

    private byte[] prefix(int index) {
        int at = offsets[index];
        return Arrays.copyOfRange(data.array(), at, at + Math.min(length(index), BinaryBounds.LONGEST + 1));
    }
}
