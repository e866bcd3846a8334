package io.github.unrman.testdata.history;

import io.github.unrman.testdata.value.DataType;
import io.github.unrman.testdata.value.OracleCharset;
import io.github.unrman.testdata.value.ValueEncoder;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stored values, typed by their Java class. */
final class Cells {
    private static final ValueEncoder ENCODER =
            new ValueEncoder(OracleCharset.AL32UTF8, OracleCharset.AL16UTF16, ZoneOffset.UTC);
    private static final DataType NUMBER = DataType.parse("NUMBER");
    private static final DataType TEXT = DataType.parse("VARCHAR2(4000)");
    private static final DataType DATE = DataType.parse("DATE");

    private Cells() {}

    /** Empty for NULL. */
    static byte[] of(@Nullable Object value) {
        if (value == null) {
            return new byte[0];
        }
        return ENCODER.encode(value instanceof Number ? NUMBER : value instanceof String ? TEXT : DATE, value);
    }

    static byte[][] row(List<? extends @Nullable Object> values) {
        byte[][] cells = new byte[values.size()][];
        Arrays.setAll(cells, i -> values.get(i) == null ? null : of(values.get(i)));
        return cells;
    }
}
