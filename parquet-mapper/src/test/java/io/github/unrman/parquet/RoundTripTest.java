package io.github.unrman.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.ColumnType.Decimal;
import io.github.unrman.model.ColumnType.Simple;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class RoundTripTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return RandomTables.seeds(15);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void bothReadersSeeTheValuesOfEveryType(int seed) throws Exception {
        SplittableRandom random = new SplittableRandom(seed);
        int rows = seed % 15 == 0 ? 40_000 : random.nextInt(1, 2 << random.nextInt(12));
        Table table = new RandomTables(seed).table(rows);
        PageCodec compression = List.of(PageCodec.values()).get(seed % PageCodec.values().length);

        roundTrip(table, compression, random.nextInt(1, 3000), random.nextInt(rows / 3 + 1, 4 * rows));
    }

    @Test
    void integersOfEveryDeltaWidthSurvive() throws Exception {
        SplittableRandom random = new SplittableRandom(1);
        Table table = new Table();
        for (int shift = 0; shift < Long.SIZE; shift++) {
            int dropped = shift;
            table.with(
                    Simple.INT64,
                    LongStream.range(0, 400)
                            .map(i -> (i << 20) + (random.nextLong() >> dropped))
                            .boxed()
                            .toList());
        }
        roundTrip(table, PageCodec.NONE, 100, 400);
    }

    @Test
    void theExtremesOfEveryDecimalPrecisionSurvive() throws Exception {
        Table table = new Table().with(Simple.INT64, Arrays.asList(Long.MAX_VALUE, Long.MIN_VALUE, null, -1L, 0L));
        for (int precision = 1; precision <= Decimal.MAX_PRECISION; precision++) {
            BigInteger largest = BigInteger.TEN.pow(precision).subtract(BigInteger.ONE);
            table.with(
                    new Decimal(precision, precision / 2),
                    Arrays.asList(largest, largest.negate(), null, BigInteger.ONE.negate(), BigInteger.ZERO));
        }
        roundTrip(table, PageCodec.ZSTD, 5, 5);
    }

    @Test
    void encodingsFollowTheData() throws Exception {
        SplittableRandom random = new SplittableRandom(2);
        int rows = 100_000;
        Table table = new Table()
                .with(
                        Simple.INT64,
                        LongStream.range(0, rows).map(i -> i / 4).boxed().toList())
                .with(Simple.STRING, text(random.longs(rows, 0, 12_000)))
                .with(Simple.STRING, text(random.longs(rows, 0, 1_000_000)))
                .with(Simple.STRING, text(LongStream.range(0, rows).map(i -> i < rows / 2 ? i % 7 : i)));

        Path file = roundTrip(table, PageCodec.ZSTD, 1000, rows);

        List<EncodingStats> stats = ParquetJava.footer(file).getBlocks().get(0).getColumns().stream()
                .map(ColumnChunkMetaData::getEncodingStats)
                .toList();
        assertThat(stats.get(0).getDataEncodings()).containsOnly(Encoding.DELTA_BINARY_PACKED);
        assertThat(stats.get(1).getDataEncodings()).containsOnly(Encoding.RLE_DICTIONARY);
        assertThat(stats.get(2).getDataEncodings()).containsOnly(Encoding.PLAIN);
        assertThat(stats.get(3).getDataEncodings()).containsOnly(Encoding.RLE_DICTIONARY, Encoding.PLAIN);
        assertThat(stats).extracting(EncodingStats::hasDictionaryPages).containsExactly(false, true, false, true);
    }

    @Test
    void differentDecimalsWithOneDictionaryKeyStayDifferent() throws Exception {
        BigInteger twin = BigInteger.ONE.shiftLeft(Long.SIZE).add(BigInteger.valueOf(-ChunkDictionary.SCRAMBLE));
        List<BigInteger> values = IntStream.range(0, 100)
                .mapToObj(i -> i % 2 == 0 ? BigInteger.ZERO : twin)
                .toList();
        roundTrip(new Table().with(new Decimal(38, 0), values), PageCodec.NONE, 100, 100);
    }

    @ParameterizedTest
    @EnumSource
    void pagesThatDoNotShrinkAreStillRead(PageCodec compression) throws Exception {
        List<Long> noise = new SplittableRandom(3).longs(70_000).boxed().toList();
        roundTrip(new Table().with(Simple.INT64, noise), compression, 1000, noise.size());
    }

    @ParameterizedTest
    @EnumSource
    void aReusedEncoderWritesTheSameBytesAsANewOne(PageCodec compression) throws IOException {
        Table earlier = new RandomTables(7).table(4000);
        Table table = new RandomTables(7).table(1500);
        try (RowGroupEncoder fresh = new RowGroupEncoder(table.columns, compression);
                RowGroupEncoder used = new RowGroupEncoder(table.columns, compression)) {
            earlier.bytes(used, 777, 4000);
            assertThat(table.bytes(used, 100, 500)).isEqualTo(table.bytes(fresh, 100, 500));
        }
    }

    private static List<Binary> text(LongStream numbers) {
        return numbers.mapToObj(number -> Binary.fromString("value " + number)).toList();
    }

    private Path roundTrip(Table table, PageCodec compression, int batchRows, int groupRows)
            throws IOException, SQLException {
        Path file = table.write(folder.resolve("t.parquet"), compression, batchRows, groupRows);
        List<List<Object>> read = ParquetJava.read(file);
        try (DuckDb duckDb = new DuckDb()) {
            for (int i = 0; i < table.columns.size(); i++) {
                Object[] expected = table.values.get(i).toArray();
                assertThat(Arrays.mismatch(read.get(i).toArray(), expected))
                        .as(
                                "first wrong row in parquet-java, %s",
                                table.columns.get(i).type())
                        .isNegative();
                assertThat(Arrays.mismatch(
                                duckDb.read(file, table.columns.get(i)).toArray(), expected))
                        .as(
                                "first wrong row in DuckDB, %s",
                                table.columns.get(i).type())
                        .isNegative();
            }
        }
        return file;
    }
}
