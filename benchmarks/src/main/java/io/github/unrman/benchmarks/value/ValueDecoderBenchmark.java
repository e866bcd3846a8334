package io.github.unrman.benchmarks.value;

import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.ValueContext;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.decoder.value.ValueDecoders;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.ColumnVector;
import java.io.ByteArrayOutputStream;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Random;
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
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds per value. The batches take turns, so that the processor cannot learn their branches. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init")
public class ValueDecoderBenchmark {
    private static final int ROWS = 1024;
    private static final int BATCHES = 32;

    @Param
    public Sample sample;

    private final long[][] spans = new long[BATCHES][ROWS];
    private byte[] data;
    private ValueDecoder decoder;
    private ColumnVector vector;
    private int turn;

    @Setup
    public void encode() throws SQLException {
        Random random = new Random(1);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (long[] batch : spans) {
            for (int row = 0; row < ROWS; row++) {
                byte[] value = sample.draw(random);
                batch[row] = Span.of(bytes.size(), value.length);
                bytes.writeBytes(value);
            }
        }
        data = Arrays.copyOf(bytes.toByteArray(), bytes.size() + ValueDecoder.SLACK);
        OracleType type = ColumnList.parse("C " + sample.ddl).get(0).type();
        Column column = new Column("C", type, TypeMapping.of(type, null));
        decoder = ValueDecoders.of(column, new ValueContext(sample.charset, "-05:00", false));
        vector = ColumnVector.of(column.type(), ROWS);
        if (decode().nullCount() > 0) {
            throw new IllegalStateException(vector.badValues().toString());
        }
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public ColumnVector decode() {
        turn = (turn + 1) % BATCHES;
        vector.reset();
        decoder.decode(data, spans[turn], ROWS, vector);
        return vector;
    }
}
