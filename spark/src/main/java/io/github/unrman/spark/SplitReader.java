package io.github.unrman.spark;

import io.github.unrman.BatchReader;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.Objects;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** One task's batches, as Spark's. */
final class SplitReader implements PartitionReader<ColumnarBatch> {
    private final BatchReader reader;
    private final int width;
    private @Nullable ColumnBatch current;

    SplitReader(BatchReader reader, int width) {
        this.reader = reader;
        this.width = width;
    }

    @Override
    public boolean next() {
        current = SparkWords.of(reader::next);
        // A job has no exit 5 to say that its result is partial.
        if (current == null && !reader.result().losses().isEmpty()) {
            throw Refusal.of(
                    Reason.MISSING,
                    "rows would be left out: "
                            + String.join("; ", reader.result().losses()));
        }
        return current != null;
    }

    @Override
    public ColumnarBatch get() {
        return SparkVector.batch(Objects.requireNonNull(current), width);
    }

    @Override
    public void close() {
        reader.close();
    }
}
