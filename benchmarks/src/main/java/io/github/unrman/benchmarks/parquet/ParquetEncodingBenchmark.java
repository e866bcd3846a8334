package io.github.unrman.benchmarks.parquet;

import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.parquet.EncodedRowGroup;
import io.github.unrman.parquet.PageCodec;
import io.github.unrman.parquet.RowGroupEncoder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds a row to encode the benchmark table. {@code -p columns=AMOUNT,TOKEN} times single columns. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH fills the fields
public class ParquetEncodingBenchmark {
    private static final int ROWS = 200_000;

    /** A pattern for the names of the columns. */
    @Param(".*")
    public String columns;

    @Param
    public PageCodec compression;

    private List<ColumnBatch> batches;
    private RowGroupEncoder encoder;

    @Setup
    public void setUp() {
        batches = EventBatches.of(columns, ROWS);
        encoder = new RowGroupEncoder(batches.get(0).columns(), compression);
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public EncodedRowGroup rowGroup() {
        batches.forEach(encoder::add);
        return encoder.finish();
    }

    @TearDown
    public void tearDown() {
        encoder.close();
    }
}
