package io.github.unrman.internal.diff;

import io.github.unrman.internal.scan.BatchBytes;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Rows as bytes that are equal exactly if their values are. A row is its length, where its values start, its ROWID, its
 * key and its values. Positions are counted from the row's start.
 *
 * @param key the places of the key's columns
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer of rows is allocated in this package.
record RowCodec(List<Column> columns, Pairing pairing, int[] key) {
    private static final int VALUES_AT = Integer.BYTES;
    private static final int ROWID_AT = VALUES_AT + Integer.BYTES;
    private static final int KEY_AT = ROWID_AT + Integer.BYTES + Long.BYTES;

    /** What makes two rows the same row. */
    enum Pairing {
        KEY,
        ROWID,
        /** All their values, so there are no updates, and a row may be there many times. */
        CONTENT
    }

    /** An upper bound on the bytes that a batch's rows take in this form. */
    long bound(ColumnBatch batch) {
        long flags = (long) batch.rowCount() * (columns.size() + key.length);
        return 2 * BatchBytes.size(batch) + (long) batch.rowCount() * KEY_AT + flags;
    }

    /** {@code places} has each column's place in the batch, or -1 for NULL. */
    void write(ColumnBatch batch, int[] places, int row, ByteBuffer out) {
        int start = out.position();
        out.position(start + ROWID_AT).putInt(batch.dataObjectIds()[row]).putLong(batch.rowAddresses()[row]);
        for (int column : key) {
            write(batch, places[column], row, out);
        }
        out.putInt(start + VALUES_AT, out.position() - start);
        for (int place : places) {
            write(batch, place, row, out);
        }
        out.putInt(start, out.position() - start);
    }

    static int end(ByteBuffer rows, int start) {
        return start + rows.getInt(start);
    }

    /** A hash of the part of a row that it is paired by. */
    int hash(ByteBuffer rows, int start, CRC32C crc) {
        crc.reset();
        crc.update(rows.array(), pairingStart(rows, start), pairingEnd(rows, start) - pairingStart(rows, start));
        // A CRC is linear, so similar keys would crowd into few buckets.
        return (int) ((crc.getValue() * 0x9E3779B97F4A7C15L) >>> 32);
    }

    boolean pairs(ByteBuffer rows, int a, int b) {
        return Arrays.equals(
                rows.array(),
                pairingStart(rows, a),
                pairingEnd(rows, a),
                rows.array(),
                pairingStart(rows, b),
                pairingEnd(rows, b));
    }

    static boolean sameValues(ByteBuffer rows, int a, int b) {
        return Arrays.equals(rows.array(), values(rows, a), end(rows, a), rows.array(), values(rows, b), end(rows, b));
    }

    static void readRowId(ByteBuffer rows, int start, ColumnBatch into, int row) {
        into.dataObjectIds()[row] = rows.getInt(start + ROWID_AT);
        into.rowAddresses()[row] = rows.getLong(start + ROWID_AT + Integer.BYTES);
    }

    /** Fills the columns from {@code firstColumn} on with the row that starts there, or with nulls for -1. */
    void read(ByteBuffer rows, int start, ColumnBatch into, int firstColumn, int row) {
        rows.position(start < 0 ? 0 : values(rows, start));
        for (int column = 0; column < columns.size(); column++) {
            ColumnVector vector = into.vector(firstColumn + column);
            boolean present = start >= 0 && rows.get() != 0;
            if (!present) {
                vector.setNull(row);
            }
            if (vector instanceof BytesVector text) {
                int at = text.offsets()[row];
                int length = present ? rows.getInt() : 0;
                rows.get(text.reserve(at + length), at, length);
                text.offsets()[row + 1] = at + length;
            } else if (vector instanceof ListVector list) {
                int end = list.offsets()[row] + (present ? rows.getInt() : 0);
                long[] elements = list.reserve(end);
                for (int i = list.offsets()[row]; i < end; i++) {
                    elements[i] = rows.getLong();
                }
                list.offsets()[row + 1] = end;
            } else if (present && vector instanceof WideDecimalVector wide) {
                wide.high()[row] = rows.getLong();
                wide.low()[row] = rows.getLong();
            } else if (present) {
                ((LongVector) vector).values()[row] = rows.getLong();
            }
        }
    }

    private static void write(ColumnBatch batch, int place, int row, ByteBuffer out) {
        if (place < 0 || batch.vector(place).nulls()[row]) {
            out.put((byte) 0);
            return;
        }
        out.put((byte) 1);
        ColumnVector vector = batch.vector(place);
        if (vector instanceof BytesVector text) {
            int length = text.offsets()[row + 1] - text.offsets()[row];
            out.putInt(length).put(text.data(), text.offsets()[row], length);
        } else if (vector instanceof ListVector list) {
            out.putInt(list.offsets()[row + 1] - list.offsets()[row]);
            for (int i = list.offsets()[row]; i < list.offsets()[row + 1]; i++) {
                out.putLong(list.elements()[i]);
            }
        } else if (vector instanceof WideDecimalVector wide) {
            out.putLong(wide.high()[row]).putLong(wide.low()[row]);
        } else {
            out.putLong(((LongVector) vector).values()[row]);
        }
    }

    private int pairingStart(ByteBuffer rows, int start) {
        return switch (pairing) {
            case KEY -> start + KEY_AT;
            case ROWID -> start + ROWID_AT;
            case CONTENT -> values(rows, start);
        };
    }

    private int pairingEnd(ByteBuffer rows, int start) {
        return pairing == Pairing.CONTENT ? end(rows, start) : values(rows, start);
    }

    private static int values(ByteBuffer rows, int start) {
        return start + rows.getInt(start + VALUES_AT);
    }
}
