package io.github.unrman.internal.text;

import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Writes the WKB that the decoder makes as well-known text. */
final class GeometryText {
    private static final List<String> TYPES = List.of(
            "",
            "POINT",
            "LINESTRING",
            "POLYGON",
            "MULTIPOINT",
            "MULTILINESTRING",
            "MULTIPOLYGON",
            "GEOMETRYCOLLECTION");
    private static final List<String> AXES = List.of("", "Z", "M", "ZM");
    private static final int POINT = 1;
    private static final int POLYGON = 3;
    private static final int COLLECTION = 7;

    private GeometryText() {}

    static void append(ColumnVector vector, int row, TextBuffer out) {
        BytesVector shapes = (BytesVector) vector;
        geometry(
                ByteBuffer.wrap(shapes.data()).order(ByteOrder.LITTLE_ENDIAN).position(shapes.offsets()[row]),
                true,
                out);
    }

    private static void geometry(ByteBuffer wkb, boolean named, TextBuffer out) {
        wkb.get();
        int code = wkb.getInt();
        int type = code % 1000;
        String axes = AXES.get(code / 1000);
        if (named) {
            out.putAscii((TYPES.get(type) + " " + axes).strip() + " ");
        }
        Runnable point = () -> {
            for (int axis = 0; axis < 2 + axes.length(); axis++) {
                out.putAscii(axis == 0 ? "" : " ");
                FloatText.append(wkb.getLong(), false, false, out);
            }
        };
        Runnable member = type < POLYGON
                ? point
                : type == POLYGON ? () -> list(wkb.getInt(), point, out) : () -> geometry(wkb, type == COLLECTION, out);
        list(type == POINT ? 1 : wkb.getInt(), member, out);
    }

    private static void list(int count, Runnable member, TextBuffer out) {
        for (int i = 0; i < count; i++) {
            out.putAscii(i == 0 ? "(" : ", ");
            member.run();
        }
        out.put(')');
    }
}
