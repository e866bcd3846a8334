package io.github.unrman.internal.scan;

import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A batch's arrays, end to end, for this process alone. */
public final class BatchBytes {
    private BatchBytes() {}

    public static long size(ColumnBatch batch) {
        long rows = batch.rowCount();
        long bytes = rows * (Integer.BYTES + Long.BYTES + 1);
        for (int column = 0; column < batch.columns().size(); column++) {
            ColumnVector vector = batch.vector(column);
            bytes += 1 + (vector.nullCount() == 0 ? 0 : rows);
            if (vector instanceof BytesVector text) {
                bytes += (rows + 1) * Integer.BYTES + text.offsets()[batch.rowCount()];
            } else if (vector instanceof ListVector list) {
                bytes += (rows + 1) * Integer.BYTES + (long) Long.BYTES * list.offsets()[batch.rowCount()];
            } else {
                bytes += rows * Long.BYTES * (vector instanceof WideDecimalVector ? 2 : 1);
            }
        }
        return bytes;
    }

    static void pack(ColumnBatch batch, ByteBuffer into) {
        transfer(batch, into, true);
    }

    static void unpack(ByteBuffer from, int rows, ColumnBatch into) {
        into.start(rows);
        transfer(into, from, false);
    }

    /** Writing and reading share this walk, so that they cannot disagree on the layout. */
    private static void transfer(ColumnBatch batch, ByteBuffer bytes, boolean packing) {
        int rows = batch.rowCount();
        bytes.order(ByteOrder.nativeOrder());
        ints(batch.dataObjectIds(), rows, bytes, packing);
        longs(batch.rowAddresses(), rows, bytes, packing);
        boolean[] inDoubt = batch.inDoubt();
        for (int row = 0; row < rows; row++) {
            inDoubt[row] = flag(inDoubt[row], bytes, packing);
        }
        for (int column = 0; column < batch.columns().size(); column++) {
            ColumnVector vector = batch.vector(column);
            int flags = flag(vector.nullCount() > 0, bytes, packing) ? rows : 0;
            for (int row = 0; row < flags; row++) {
                if (flag(vector.nulls()[row], bytes, packing) && !packing) {
                    vector.setNull(row);
                }
            }
            values(vector, rows, bytes, packing);
        }
    }

    private static void values(ColumnVector vector, int rows, ByteBuffer bytes, boolean packing) {
        if (vector instanceof BytesVector text) {
            ints(text.offsets(), rows + 1, bytes, packing);
            int length = text.offsets()[rows];
            if (packing) {
                bytes.put(text.data(), 0, length);
            } else {
                bytes.get(text.reserve(length), 0, length);
            }
        } else if (vector instanceof ListVector list) {
            ints(list.offsets(), rows + 1, bytes, packing);
            longs(list.reserve(list.offsets()[rows]), list.offsets()[rows], bytes, packing);
        } else if (vector instanceof WideDecimalVector wide) {
            longs(wide.high(), rows, bytes, packing);
            longs(wide.low(), rows, bytes, packing);
        } else {
            longs(((LongVector) vector).values(), rows, bytes, packing);
        }
    }

    private static boolean flag(boolean value, ByteBuffer bytes, boolean packing) {
        if (packing) {
            bytes.put((byte) (value ? 1 : 0));
        }
        return packing ? value : bytes.get() != 0;
    }

    private static void ints(int[] values, int count, ByteBuffer bytes, boolean packing) {
        if (packing) {
            bytes.asIntBuffer().put(values, 0, count);
        } else {
            bytes.asIntBuffer().get(values, 0, count);
        }
        bytes.position(bytes.position() + count * Integer.BYTES);
    }

    private static void longs(long[] values, int count, ByteBuffer bytes, boolean packing) {
        if (packing) {
            bytes.asLongBuffer().put(values, 0, count);
        } else {
            bytes.asLongBuffer().get(values, 0, count);
        }
        bytes.position(bytes.position() + count * Long.BYTES);
    }
}
