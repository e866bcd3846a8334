package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.OracleType.VectorFormat;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The image of a VECTOR: a header, for a sparse one the places of its elements, then the elements. Reused. */
public final class VectorImage {
    private static final int MAGIC = 0xDB;
    private static final int LAST_VERSION = 2;
    private static final int HAS_NORM = 0x12;
    private static final int SPARSE = 0x20;
    private static final int NORM_LENGTH = 8;
    private static final int MAX_DIMENSIONS = 65_535;

    private final ValueCursor in = new ValueCursor("is not a VECTOR image of a known layout");
    private VectorFormat format = VectorFormat.FLOAT32;
    private boolean sparse;
    private int size;
    private int stored;
    private int places;
    private int elements;

    VectorImage() {}

    /** The format of a stored image, or null if it is not one. The array needs {@link ValueDecoder#SLACK}. */
    public static @Nullable VectorFormat formatOf(byte[] data, int offset, int length) {
        VectorImage image = new VectorImage();
        try {
            image.open(data, offset, length);
            return image.format;
        } catch (UnreadableValue e) {
            return null;
        }
    }

    /** The elements of the list that an image gives, or 0 if it is not an image. A sparse one gives far more than it holds. */
    public static int sizeOf(byte[] data, int offset, int length) {
        return length > 8 && data[offset] == (byte) MAGIC ? (char) ByteWords.bigEndianInt(data, offset + 5) : 0;
    }

    void open(byte[] data, int offset, int length) {
        in.open(data, offset, length);
        in.require(in.unsigned(1) == MAGIC && in.unsigned(1) <= LAST_VERSION);
        int flags = in.unsigned(2);
        format = switch (in.unsigned(1)) {
            case 2 -> VectorFormat.FLOAT32;
            case 3 -> VectorFormat.FLOAT64;
            case 4 -> VectorFormat.INT8;
            case 5 -> VectorFormat.BINARY;
            default -> throw new UnreadableValue("is a VECTOR of an unknown element format");
        };
        int dimensions = in.unsigned(4);
        sparse = (flags & SPARSE) != 0;
        boolean packed = format == VectorFormat.BINARY;
        in.require((flags & ~(HAS_NORM | SPARSE)) == 0 && dimensions <= MAX_DIMENSIONS);
        in.require(!packed || (!sparse && dimensions % Byte.SIZE == 0));
        in.skip((flags & HAS_NORM) != 0 ? NORM_LENGTH : 0);
        size = packed ? dimensions / Byte.SIZE : dimensions;
        stored = sparse ? in.unsigned(2) : size;
        places = in.position();
        for (int i = 0, previous = -1; sparse && i < stored; i++) {
            int place = in.unsigned(4);
            in.require(place > previous && place < size);
            previous = place;
        }
        elements = in.skip((long) stored * width());
        in.require(in.remaining() == 0);
    }

    VectorFormat format() {
        return format;
    }

    int size() {
        return size;
    }

    /** Writes all {@link #size} elements as a list vector of their own format holds them. */
    void copyTo(long[] out, int at) {
        byte[] data = in.data();
        int width = width();
        if (sparse) {
            Arrays.fill(out, at, at + size, 0);
            for (int i = 0; i < stored; i++) {
                out[at + ByteWords.bigEndianInt(data, places + Integer.BYTES * i)] =
                        width == 1 ? data[elements + i] : FloatDecoder.bits(data, elements + width * i, width);
            }
        } else if (width == 1) {
            int mask = format == VectorFormat.BINARY ? 0xFF : -1;
            for (int i = 0; i < size; i++) {
                out[at + i] = data[elements + i] & mask;
            }
        } else {
            for (int i = 0; i < size; i++) {
                out[at + i] = FloatDecoder.bits(data, elements + width * i, width);
            }
        }
    }

    /** The value of an element that {@link #copyTo} wrote. */
    double valueOf(long element) {
        return switch (format) {
            case FLOAT32 -> Float.intBitsToFloat((int) element);
            case FLOAT64 -> Double.longBitsToDouble(element);
            case INT8, BINARY -> (double) element;
        };
    }

    private int width() {
        return format == VectorFormat.FLOAT64 ? Double.BYTES : format == VectorFormat.FLOAT32 ? Float.BYTES : 1;
    }
}
