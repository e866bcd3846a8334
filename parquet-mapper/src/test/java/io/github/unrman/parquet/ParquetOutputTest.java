package io.github.unrman.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType.Decimal;
import io.github.unrman.model.ColumnType.ListOf;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.ColumnType.Timestamp;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.LongVector;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetOutputTest {
    private static final List<Column> THOUSAND_COLUMNS = IntStream.range(0, 1000)
            .mapToObj(i -> Table.column("C" + i, Simple.INT64))
            .toList();

    @TempDir
    Path folder;

    @Test
    void aFileWithNoRowsHasItsSchema() throws Exception {
        Table table = new Table();
        Stream.of(
                        Simple.INT64,
                        new Decimal(10, 2),
                        new Decimal(38, 0),
                        Simple.STRING,
                        Simple.FLOAT,
                        Simple.DOUBLE,
                        new Timestamp(TimestampUnit.MILLIS, false),
                        new Timestamp(TimestampUnit.MICROS, true),
                        new Timestamp(TimestampUnit.NANOS, false),
                        Simple.BYTE_ARRAY,
                        Simple.BOOLEAN,
                        Simple.JSON,
                        new ListOf(Simple.UINT8))
                .forEach(type -> table.with(type, List.of()));
        Path file = table.write(folder.resolve("t.parquet"), PageCodec.ZSTD, 1, 1);

        assertThat(ParquetJava.footer(file).getFileMetaData().getSchema())
                .isEqualTo(MessageTypeParser.parseMessageType("""
                        message schema {
                          optional int64 C0;
                          optional fixed_len_byte_array(5) C1 (DECIMAL(10,2));
                          optional fixed_len_byte_array(16) C2 (DECIMAL(38,0));
                          optional binary C3 (STRING);
                          optional float C4 columnorder(TYPE_DEFINED_ORDER);
                          optional double C5 columnorder(TYPE_DEFINED_ORDER);
                          optional int64 C6 (TIMESTAMP(MILLIS,false));
                          optional int64 C7 (TIMESTAMP(MICROS,true));
                          optional int64 C8 (TIMESTAMP(NANOS,false));
                          optional binary C9;
                          optional boolean C10;
                          optional binary C11 (JSON);
                          optional group C12 (LIST) { repeated group list { required int32 element (INTEGER(8,false)); } }
                        }"""));
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT count(*) FROM '%s'", file)).containsExactly(0L);
            assertThat(duckDb.query("SELECT string_agg(column_type, '; ') FROM (DESCRIBE FROM '%s')", file))
                    .containsExactly(Binary.fromString("BIGINT; DECIMAL(10,2); DECIMAL(38,0); VARCHAR; FLOAT; DOUBLE; "
                            + "TIMESTAMP; TIMESTAMP WITH TIME ZONE; TIMESTAMP_NS; BLOB; BOOLEAN; JSON; UTINYINT[]"));
            assertThat(duckDb.query("SELECT string_agg(converted_type, ' ') FROM parquet_schema('%s')", file))
                    .containsExactly(Binary.fromString(
                            "DECIMAL DECIMAL UTF8 TIMESTAMP_MILLIS TIMESTAMP_MICROS JSON LIST UINT_8"));
        }
    }

    @Test
    void decimalsTakeTheLeastWidth() {
        for (int precision = 1; precision <= Decimal.MAX_PRECISION; precision++) {
            assertThat(FileSchema.decimalWidth(precision))
                    .isEqualTo(BigInteger.TEN.pow(precision).toByteArray().length);
        }
    }

    @Test
    void theFooterCarriesTheMetadataAndTheSizeIsReported() throws IOException {
        Path file = folder.resolve("t.parquet");
        Map<String, String> metadata = Map.of("table", "ÄBC", "scn", "12");
        try (OutputStream out = Files.newOutputStream(file)) {
            ParquetOutput output = new ParquetOutput(out, List.of(Table.column("a.b \"c\"", Simple.INT64)));
            output.finish("1.2.3", metadata);
            assertThat(file).hasSize(output.bytesWritten());
        }
        var footer = ParquetJava.footer(file).getFileMetaData();
        assertThat(footer.getKeyValueMetaData()).isEqualTo(metadata);
        assertThat(footer.getCreatedBy()).isEqualTo("unrman version 1.2.3");
        assertThat(footer.getSchema().getFieldName(0)).isEqualTo("a.b \"c\"");
    }

    @Test
    void aThousandColumnsHoldLittleMemory() throws Exception {
        Path file = folder.resolve("t.parquet");
        ColumnBatch batch = new ColumnBatch(THOUSAND_COLUMNS, 500);
        try (OutputStream out = Files.newOutputStream(file);
                RowGroupEncoder encoder = new RowGroupEncoder(THOUSAND_COLUMNS, PageCodec.ZSTD)) {
            for (long from = 0; from < 10_000; from += batch.capacity()) {
                encoder.add(counting(batch, from));
                assertThat(encoder.size()).isPositive().isLessThan(20 << 20);
            }
            ParquetOutput output = new ParquetOutput(out, THOUSAND_COLUMNS);
            output.append(encoder.finish());
            output.finish("1", Map.of());
        }
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT count(DISTINCT C0) FROM '%s' WHERE C999 = C0 + 999", file))
                    .containsExactly(10_000L);
        }
    }

    @Test
    void refusesMoreColumnChunksThanTheLimit() throws IOException {
        ParquetOutput output = new ParquetOutput(OutputStream.nullOutputStream(), THOUSAND_COLUMNS);
        try (RowGroupEncoder encoder = new RowGroupEncoder(THOUSAND_COLUMNS, PageCodec.NONE)) {
            encoder.add(counting(new ColumnBatch(THOUSAND_COLUMNS, 1), 0));
            EncodedRowGroup group = encoder.finish();
            for (int i = 0; i < ParquetOutput.MAX_COLUMN_CHUNKS / THOUSAND_COLUMNS.size(); i++) {
                output.append(group);
            }
            assertThatThrownBy(() -> output.append(group))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("limit of " + ParquetOutput.MAX_COLUMN_CHUNKS + " column chunks");
        }
    }

    private static ColumnBatch counting(ColumnBatch batch, long first) {
        batch.start(batch.capacity());
        for (int column = 0; column < batch.columns().size(); column++) {
            long start = first + column;
            Arrays.setAll(((LongVector) batch.vector(column)).values(), row -> start + row);
        }
        return batch;
    }

    @Test
    void aValueOfSixtyMegabytesIsWrittenWhole() throws Exception {
        int length = 60 << 20;
        List<Column> columns = List.of(Table.column("C0", Simple.BYTE_ARRAY));
        ColumnBatch batch = new ColumnBatch(columns, 3);
        batch.start(3);
        BytesVector vector = (BytesVector) batch.vector(0);
        new SplittableRandom(1).nextBytes(vector.reserve(length + 2));
        System.arraycopy(new int[] {0, 1, length + 1, length + 2}, 0, vector.offsets(), 0, 4);
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        digest.update(vector.data(), 1, length);

        Path file = folder.resolve("t.parquet");
        try (OutputStream out = Files.newOutputStream(file);
                RowGroupEncoder encoder = new RowGroupEncoder(columns, PageCodec.ZSTD)) {
            encoder.add(batch);
            ParquetOutput output = new ParquetOutput(out, columns);
            output.append(encoder.finish());
            output.finish("1", Map.of());
        }
        try (DuckDb duckDb = new DuckDb()) {
            assertThat(duckDb.query("SELECT sha256(C0) FROM '%s'", file))
                    .hasSize(3)
                    .element(1)
                    .isEqualTo(Binary.fromString(HexFormat.of().formatHex(digest.digest())));
        }
    }
}
