package io.github.unrman.model.batch;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The values of a struct or array column, taken apart into a tree with a vector at each leaf. A struct's fields have as
 * many values as it has; an array's elements lie end to end. It serves one thread, and is reused.
 *
 * <p>A batch holds such a column as bytes, so that whatever moves or compares rows need not know it. Each part starts
 * with a big-endian int, which is {@link #NULL} or else: for a struct 0, and its fields follow even if it is NULL; for
 * an array the count of the elements that follow; for a leaf the count of the bytes that follow.
 */
public final class Parts {
    public static final int NULL = -1;

    private final Column column;
    private final Parts[] members;
    private final boolean array;
    /** The int of each value, below where its bytes or its elements start. */
    private long[] spans = new long[16];

    private int size;
    private ColumnVector vector;

    public Parts(Column column) {
        this.column = column;
        array = column.type() instanceof ColumnType.Array;
        members = column.type().members().stream().map(Parts::new).toArray(Parts[]::new);
        vector = ColumnVector.of(column.type(), 0);
    }

    public Column column() {
        return column;
    }

    public boolean isLeaf() {
        return members.length == 0;
    }

    public boolean isArray() {
        return array;
    }

    public int memberCount() {
        return members.length;
    }

    public Parts member(int place) {
        return members[place];
    }

    public int size() {
        return size;
    }

    public boolean isNull(int index) {
        return length(index) == NULL;
    }

    /** Where an array's elements start in its member, or a leaf's bytes in what was split. */
    public int start(int index) {
        return (int) (spans[index] >>> Integer.SIZE);
    }

    /** The count of an array's elements, or of a leaf's bytes. */
    public int length(int index) {
        return (int) spans[index];
    }

    public long[] spans() {
        return spans;
    }

    /** A leaf's values. */
    public ColumnVector vector() {
        return vector;
    }

    /** A leaf's vector, reset and with room for its values. */
    public ColumnVector emptyVector() {
        if (vector.nulls().length < size) {
            vector = ColumnVector.of(column.type(), spans.length);
        }
        vector.reset();
        return vector;
    }

    /** Takes some rows of a batch's column. The first of them gets the index 0. */
    public Parts unpack(ColumnVector packed, int from, int to) {
        BytesVector bytes = (BytesVector) packed;
        ByteBuffer data = ByteBuffer.wrap(bytes.data());
        clear();
        for (int row = from; row < to; row++) {
            if (packed.nulls()[row]) {
                addNull();
            } else {
                split(data, bytes.offsets()[row]);
            }
        }
        fill(bytes.data());
        return this;
    }

    public void clear() {
        size = 0;
        for (Parts member : members) {
            member.clear();
        }
    }

    public void addNull() {
        add(array ? members[0].size : 0, NULL);
        for (int i = 0; !array && i < members.length; i++) {
            members[i].addNull();
        }
    }

    /** Adds one value, of which the leaves are only found and not read, and tells where it ends. */
    public int split(ByteBuffer data, int start) {
        int head = data.getInt(start);
        int at = start + Integer.BYTES;
        add(array ? members[0].size : at, head);
        if (isLeaf()) {
            return at + Math.max(0, head);
        }
        for (int i = 0; i < (array ? head : members.length); i++) {
            at = members[array ? 0 : i].split(data, at);
        }
        return at;
    }

    /** Packs one value from the leaves' vectors, and tells where it ends. */
    public int pack(int index, BytesVector into, int start) {
        if (isLeaf()) {
            return packLeaf(index, into, start);
        }
        int at = start + Integer.BYTES;
        ByteBuffer.wrap(into.reserve(at)).putInt(start, length(index));
        for (int i = 0; i < (array ? length(index) : members.length); i++) {
            at = array ? members[0].pack(start(index) + i, into, at) : members[i].pack(index, into, at);
        }
        return at;
    }

    private int packLeaf(int index, BytesVector into, int start) {
        int at = start + Integer.BYTES;
        int length;
        if (vector.nulls()[index]) {
            length = NULL;
        } else if (vector instanceof BytesVector bytes) {
            length = bytes.offsets()[index + 1] - bytes.offsets()[index];
            System.arraycopy(bytes.data(), bytes.offsets()[index], into.reserve(at + length), at, length);
        } else if (vector instanceof WideDecimalVector wide) {
            length = 2 * Long.BYTES;
            ByteBuffer.wrap(into.reserve(at + length))
                    .putLong(at, wide.high()[index])
                    .putLong(at + Long.BYTES, wide.low()[index]);
        } else {
            length = Long.BYTES;
            ByteBuffer.wrap(into.reserve(at + length)).putLong(at, ((LongVector) vector).values()[index]);
        }
        ByteBuffer.wrap(into.reserve(at)).putInt(start, length);
        return at + Math.max(0, length);
    }

    private void add(int start, int head) {
        if (size == spans.length) {
            spans = Arrays.copyOf(spans, size + size / 2);
        }
        spans[size++] = (long) start << Integer.SIZE | Integer.toUnsignedLong(head);
    }

    private void fill(byte[] packed) {
        for (Parts member : members) {
            member.fill(packed);
        }
        if (!isLeaf()) {
            return;
        }
        ColumnVector values = emptyVector();
        ByteBuffer data = ByteBuffer.wrap(packed);
        for (int i = 0; i < size; i++) {
            if (values instanceof BytesVector bytes) {
                bytes.set(i, packed, start(i), Math.max(0, length(i)));
            }
            if (isNull(i)) {
                values.setNull(i);
            } else if (values instanceof LongVector longs) {
                longs.values()[i] = data.getLong(start(i));
            } else if (values instanceof WideDecimalVector wide) {
                wide.high()[i] = data.getLong(start(i));
                wide.low()[i] = data.getLong(start(i) + Long.BYTES);
            }
        }
    }
}
