package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.OracleType.VectorFormat;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import oracle.sql.VECTOR;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VectorTest {
    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void elementsEqualWhatTheDriverEncoded(int seed) throws SQLException {
        Random random = new Random(seed);
        for (int round = 0; round < 50; round++) {
            int size = random.nextInt(1, 300);
            double[] doubles = random.doubles(size, -1e6, 1e6)
                    .map(v -> random.nextInt(3) == 0 ? v : 0)
                    .toArray();
            float[] floats = new float[size];
            byte[] bytes = new byte[size];
            for (int i = 0; i < size; i++) {
                floats[i] = (float) doubles[i];
                bytes[i] = (byte) (int) doubles[i];
            }

            check(VectorFormat.FLOAT64, Arrays.toString(doubles), VECTOR.ofFloat64Values(doubles));
            check(VectorFormat.FLOAT32, Arrays.toString(floats), VECTOR.ofFloat32Values(floats));
            check(VectorFormat.INT8, Arrays.toString(bytes), VECTOR.ofInt8Values(bytes));
            check(
                    VectorFormat.BINARY,
                    IntStream.range(0, size)
                            .mapToObj(i -> bytes[i] & 0xFF)
                            .toList()
                            .toString(),
                    VECTOR.ofBinaryValues(bytes));
            check(
                    VectorFormat.FLOAT64,
                    Arrays.toString(doubles),
                    VECTOR.ofFloat64Values(VECTOR.SparseDoubleArray.fromDenseArray(doubles)));
            check(
                    VectorFormat.FLOAT32,
                    Arrays.toString(floats),
                    VECTOR.ofFloat32Values(VECTOR.SparseFloatArray.fromDenseArray(floats)));
            check(
                    VectorFormat.INT8,
                    Arrays.toString(bytes),
                    VECTOR.ofInt8Values(VECTOR.SparseByteArray.fromDenseArray(bytes)));
        }
    }

    @Test
    void doublesHoldEveryNumericFormatAndFloatsOnlyTheirOwn() throws SQLException {
        List<byte[]> mixed = List.of(
                VECTOR.ofFloat32Values(new float[] {0.5f}).getBytes(),
                VECTOR.ofFloat64Values(new double[] {0.1}).getBytes(),
                VECTOR.ofInt8Values(new byte[] {-3}).getBytes(),
                VECTOR.ofBinaryValues(new byte[] {1}).getBytes());

        assertThat(Decoded.all("VECTOR", mixed))
                .startsWith("[0.5]", "[0.1]", "[-3.0]")
                .last()
                .asString()
                .contains("of BINARY");
        assertThat(Decoded.all("VECTOR(*, FLOAT32)", mixed).get(1)).contains("NAME=double");
    }

    private static void check(VectorFormat format, String expected, VECTOR vector) {
        byte[] image = vector.getBytes();

        assertThat(Decoded.all("VECTOR(*, " + format + ")", List.of(image, image)))
                .containsOnly(expected.replace(" ", ""));
        assertThat(VectorImage.formatOf(Arrays.copyOf(image, image.length + ValueDecoder.SLACK), 0, image.length))
                .isEqualTo(format);
    }
}
