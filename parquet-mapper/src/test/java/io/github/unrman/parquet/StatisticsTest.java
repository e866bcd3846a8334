package io.github.unrman.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StatisticsTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return RandomTables.seeds(4);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void filtersThatSkipRowGroupsLoseNoRowInDuckDb(int seed) throws Exception {
        Table table = new RandomTables(seed).table(300);
        Path file = table.write(folder.resolve("t.parquet"), PageCodec.ZSTD, 20, 20);
        try (DuckDb duckDb = new DuckDb()) {
            for (int i = 0; i < table.columns.size(); i++) {
                if (table.columns.get(i).type() instanceof ColumnType.ListOf) {
                    continue;
                }
                String type = text(duckDb.query("SELECT typeof(C%d) FROM '%s' LIMIT 1", i, file));
                for (Object probe : duckDb.query(
                        "SELECT unnest([min(C%1$d), max(C%1$d), any_value(C%1$d)])::VARCHAR FROM (FROM '%2$s' LIMIT 1000)",
                        i, file)) {
                    String literal =
                            probe == null ? "NULL" : "'" + text(List.of(probe)).replace("'", "''") + "'";
                    String test =
                            "C" + i + " " + List.of("=", "<=", ">=", "<>").get(seed % 4) + " " + literal + "::" + type;
                    // No filter is pushed down past a LIMIT, so the second count reads every row group.
                    assertThat(duckDb.query("SELECT count(*) FROM '%s' WHERE %s", file, test))
                            .as(test)
                            .isEqualTo(
                                    duckDb.query("SELECT count(*) FROM (FROM '%s' LIMIT 1000) WHERE %s", file, test));
                }
            }
        }
    }

    private static String text(List<Object> result) {
        return ((Binary) result.get(0)).toStringUsingUTF8();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void boundsEncloseEveryValueAndNullsAreCounted(int seed) throws IOException {
        Table table = new RandomTables(seed).table(seed == 0 ? 40_000 : 2000);
        int groupRows = seed == 0 ? 40_000 : 50;
        List<BlockMetaData> groups = ParquetJava.footer(
                        table.write(folder.resolve("t.parquet"), PageCodec.NONE, 50, groupRows))
                .getBlocks();
        for (int g = 0; g < groups.size(); g++) {
            for (int i = 0; i < table.columns.size(); i++) {
                List<?> rows = table.values.get(i).subList(g * groupRows, (g + 1) * groupRows);
                check(groups.get(g).getColumns().get(i).getStatistics(), rows);
            }
        }
    }

    private static <T extends Comparable<T>> void check(Statistics<T> statistics, List<?> rows) {
        assertThat(statistics.getNumNulls())
                .isEqualTo(Collections.frequency(rows, null) + Collections.frequency(rows, List.of()));
        List<T> values = rows.stream()
                .filter(Objects::nonNull)
                .flatMap(row -> row instanceof List<?> list ? list.stream() : Stream.of(row))
                .map(value -> physical(statistics, value))
                .toList();
        if (values.isEmpty() || values.contains(Float.NaN) || values.contains(Double.NaN)) {
            assertThat(statistics.hasNonNullValue()).isFalse();
            return;
        }
        assertThat(statistics.hasNonNullValue()).isTrue();
        assertThat(statistics.compareMinToValue(Collections.min(values, statistics.comparator())))
                .isNotPositive();
        assertThat(statistics.compareMaxToValue(Collections.max(values, statistics.comparator())))
                .isNotNegative();
    }

    @SuppressWarnings("unchecked")
    private static <T extends Comparable<T>> T physical(Statistics<T> statistics, Object value) {
        Object physical = switch (statistics.type().getPrimitiveTypeName()) {
            case BOOLEAN -> value.equals(1L);
            case INT32 -> ((Long) value).intValue();
            case FLOAT -> Float.intBitsToFloat(((Long) value).intValue());
            case DOUBLE -> Double.longBitsToDouble((Long) value);
            case FIXED_LEN_BYTE_ARRAY -> Binary.fromConstantByteArray(((BigInteger) value).toByteArray());
            case INT64, INT96, BINARY -> value;
        };
        return (T) physical;
    }

    @Test
    void parquetJavaReadsOnlyTheRowGroupThatCanMatch() throws IOException {
        List<Long> ids = LongStream.range(-500, 500).boxed().toList();
        Path file = new Table().with(Simple.INT64, ids).write(folder.resolve("t.parquet"), PageCodec.ZSTD, 100, 100);

        assertThat(ParquetJava.read(file, FilterCompat.get(FilterApi.eq(FilterApi.longColumn("C0"), -1L)))
                        .get(0))
                .isEqualTo(ids.subList(400, 500));
    }

    @Test
    void aBoundOfZeroCoversBothZerosAndNanLeavesNone() throws Exception {
        List<Long> bits = DoubleStream.of(0.0, 1.0, -1.0, -0.0, Double.NaN, 2.0)
                .mapToObj(Double::doubleToRawLongBits)
                .toList();
        Path file = new Table().with(Simple.DOUBLE, bits).write(folder.resolve("t.parquet"), PageCodec.ZSTD, 2, 2);

        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query(
                            "SELECT stats_min_value || ' ' || stats_max_value FROM parquet_metadata('%s')", file))
                    .containsExactly(Binary.fromString("-0.0 1.0"), Binary.fromString("-1.0 0.0"), null);
            assertThat(duckDb.query("SELECT count(*) FROM '%s' WHERE C0 > 5", file))
                    .containsExactly(1L);
        }
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int length = bytes.getInt(bytes.capacity() - 8);
        assertThat(Util.readFileMetaData(new ByteArrayInputStream(bytes.array(), bytes.capacity() - 8 - length, length))
                        .getRow_groups()
                        .stream()
                        .map(group -> group.getColumns()
                                .get(0)
                                .getMeta_data()
                                .getStatistics()
                                .getNan_count()))
                .containsExactly(0L, 0L, 1L);
    }

    @Test
    void longTextIsShortenedAtACharacter() throws IOException {
        Statistics<?> statistics = statisticsOf(Simple.STRING, Binary.fromString("a" + "é".repeat(40)));

        assertThat(statistics.genericGetMin()).isEqualTo(Binary.fromString("a" + "é".repeat(31)));
        assertThat(statistics.genericGetMax()).isEqualTo(Binary.fromString("a" + "é".repeat(30) + "ê"));
    }

    @Test
    void aMaximumSkipsCharactersThatCannotBeRaised() throws IOException {
        String last = Character.toString(0x10ffff);

        assertThat(statisticsOf(Simple.STRING, Binary.fromString("a\u007f" + last.repeat(20)))
                        .genericGetMax())
                .isEqualTo(Binary.fromString("b"));
    }

    @Test
    void longBytesThatCannotBeRoundedUpHaveNoBounds() throws IOException {
        byte[] ones = new byte[100];
        Arrays.fill(ones, (byte) 0xff);

        assertThat(statisticsOf(Simple.BYTE_ARRAY, Binary.fromConstantByteArray(ones))
                        .hasNonNullValue())
                .isFalse();
    }

    private Statistics<?> statisticsOf(ColumnType type, Object value) throws IOException {
        Path file = new Table().with(type, List.of(value)).write(folder.resolve("t.parquet"), PageCodec.NONE, 1, 1);
        return ParquetJava.footer(file).getBlocks().get(0).getColumns().get(0).getStatistics();
    }
}
