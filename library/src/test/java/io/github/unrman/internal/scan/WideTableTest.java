package io.github.unrman.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.output.FileSink;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ParquetFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.StreamSink;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.parquet.EncodedRowGroup;
import io.github.unrman.parquet.ParquetOutput;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Parquet file holds only so many column chunks. */
class WideTableTest {
    private static final int COLUMNS = 1000;

    private final List<Column> columns = IntStream.range(0, COLUMNS)
            .mapToObj(i -> new Column("C" + i, OracleType.of(OracleType.Kind.BOOLEAN), ColumnType.Simple.BOOLEAN))
            .toList();
    private final TableOrigin origin = new TableOrigin("ORCL", 1, "", "APP.WIDE");

    @Test
    void oneFileThatCannotHoldTheTableIsRefusedBeforeAnyRow() {
        StreamSink<EncodedRowGroup> sink = new StreamSink<>(OutputStream.nullOutputStream(), ParquetFormat.DEFAULT);
        sink.begin(new TableHeading(origin, columns, null));
        sink.expect(250);

        assertThatThrownBy(() -> sink.expect(251))
                .isInstanceOfSatisfying(
                        Refusal.class, e -> assertThat(e.reason()).isEqualTo(Reason.LIMIT_EXCEEDED));
    }

    @Test
    void sevenGigabytesNeedHalfTheChunksOfAFile() {
        long bytes = 7L << 30;
        assertThat(bytes / BlockPlan.splitBytes(bytes, COLUMNS) * COLUMNS)
                .isLessThanOrEqualTo(ParquetOutput.MAX_COLUMN_CHUNKS / 2);
        assertThat(BlockPlan.splitBytes(bytes, 20)).isEqualTo(24 << 20);
    }

    @Test
    void filesThatMayBeSplitEndBeforeTheLimit(@TempDir Path folder) {
        List<FileSink.WrittenFile> files = new ArrayList<>();
        FileSink<EncodedRowGroup> sink = new FileSink<>(
                new LocalDestination(new LocalSources(), false),
                folder.resolve("wide.parquet").toString(),
                ParquetFormat.DEFAULT,
                1L << 30,
                files::addAll);
        sink.begin(new TableHeading(origin, columns, null));
        sink.expect(251);
        ColumnBatch batch = new ColumnBatch(columns, 1);
        batch.start(1);
        try (OutputFormat.Encoder<EncodedRowGroup> encoder = sink.newEncoder()) {
            encoder.add(batch);
            EncodedRowGroup part = encoder.finish();
            IntStream.range(0, 251).forEach(i -> sink.append(part, 1));
        }
        sink.commit(new ScanOutcome(
                origin,
                251,
                1,
                LocalDateTime.of(2026, 1, 1, 0, 0),
                ScanOutcome.RowState.EXACT,
                0,
                List.of(),
                Map.of(),
                List.of(),
                Map.of(),
                null));
        sink.abort();
        assertThat(files).extracting(file -> file.scan().rows()).containsExactly(250L, 1L);
    }
}
