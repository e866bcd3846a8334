package io.github.unrman.spark;

import io.github.unrman.model.Column;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.Parts;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One of our vectors as Spark's, over the same arrays. */
final class SparkVector extends org.apache.spark.sql.vectorized.ColumnVector {
    private static final long[] NO_VALUES = {};

    /** Null for structs and arrays, and for the elements of a vector, none of which is null. */
    private final @Nullable ColumnVector vector;

    private final long[] values;

    /** Null unless it is a struct or an array. */
    private final @Nullable Parts parts;

    private final List<SparkVector> members = new ArrayList<>();

    private SparkVector(DataType type, @Nullable ColumnVector vector, long[] values, @Nullable Parts parts) {
        super(type);
        this.parts = parts;
        for (int i = 0; parts != null && i < parts.memberCount(); i++) {
            members.add(of(parts.member(i)));
        }
        this.vector = vector;
        this.values = values;
    }

    static ColumnarBatch batch(ColumnBatch batch, int width) {
        SparkVector[] vectors = new SparkVector[width];
        for (int i = 0; i < width; i++) {
            ColumnVector vector = batch.vector(i);
            Column column = batch.columns().get(i);
            vectors[i] =
                    column.isNested() ? of(new Parts(column).unpack(vector, 0, batch.rowCount())) : of(column, vector);
        }
        return new ColumnarBatch(vectors, batch.rowCount());
    }

    private static SparkVector of(Parts parts) {
        return parts.isLeaf()
                ? of(parts.column(), parts.vector())
                : new SparkVector(SparkTypes.of(parts.column().type()), null, NO_VALUES, parts);
    }

    private static SparkVector of(Column column, ColumnVector vector) {
        return new SparkVector(
                SparkTypes.of(column.type()),
                vector,
                vector instanceof LongVector longs ? longs.values() : NO_VALUES,
                null);
    }

    @Override
    public boolean hasNull() {
        return numNulls() > 0;
    }

    @Override
    public int numNulls() {
        if (parts != null) {
            return (int) IntStream.range(0, parts.size()).filter(parts::isNull).count();
        }
        return vector == null ? 0 : vector.nullCount();
    }

    @Override
    public boolean isNullAt(int row) {
        return parts != null ? parts.isNull(row) : vector != null && vector.nulls()[row];
    }

    @Override
    public boolean getBoolean(int row) {
        return values[row] != 0;
    }

    @Override
    public byte getByte(int row) {
        return (byte) values[row];
    }

    @Override
    public short getShort(int row) {
        return (short) values[row];
    }

    @Override
    public int getInt(int row) {
        return (int) values[row];
    }

    @Override
    public long getLong(int row) {
        return values[row];
    }

    @Override
    public float getFloat(int row) {
        return Float.intBitsToFloat((int) values[row]);
    }

    @Override
    public double getDouble(int row) {
        return Double.longBitsToDouble(values[row]);
    }

    @Override
    public @Nullable Decimal getDecimal(int row, int precision, int scale) {
        if (isNullAt(row)) {
            return null;
        }
        if (!(vector instanceof WideDecimalVector wide)) {
            return Decimal.createUnsafe(values[row], precision, scale);
        }
        long low = wide.low()[row];
        if (wide.high()[row] == low >> 63) {
            return Decimal.apply(low, precision, scale);
        }
        byte[] bytes =
                ByteBuffer.allocate(16).putLong(wide.high()[row]).putLong(low).array();
        return Decimal.apply(new BigDecimal(new BigInteger(bytes), scale), precision, scale);
    }

    @Override
    public @Nullable UTF8String getUTF8String(int row) {
        return vector instanceof BytesVector bytes && !isNullAt(row)
                ? UTF8String.fromBytes(
                        bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1] - bytes.offsets()[row])
                : null;
    }

    @Override
    public byte @Nullable [] getBinary(int row) {
        return vector instanceof BytesVector bytes && !isNullAt(row)
                ? Arrays.copyOfRange(bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1])
                : null;
    }

    @Override
    public @Nullable ColumnarArray getArray(int row) {
        if (parts != null && !isNullAt(row)) {
            return new ColumnarArray(getChild(0), parts.start(row), parts.length(row));
        }
        return vector instanceof ListVector list && !isNullAt(row)
                ? new ColumnarArray(getChild(0), list.offsets()[row], list.offsets()[row + 1] - list.offsets()[row])
                : null;
    }

    @Override
    public SparkVector getChild(int ordinal) {
        if (parts != null) {
            return members.get(ordinal);
        }
        long[] elements = vector instanceof ListVector list ? list.elements() : NO_VALUES;
        return new SparkVector(((ArrayType) type).elementType(), null, elements, null);
    }

    @Override
    public ColumnarMap getMap(int row) {
        throw new UnsupportedOperationException("no Oracle type is a map");
    }

    @Override
    public void close() {
        // The arrays belong to the scan.
    }
}
