package io.github.unrman.spark;

import io.github.unrman.ScanPlan;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/**
 * A planned scan. It is also the factory that goes to the executors, once for all its tasks.
 *
 * @param width how many of the plan's columns Spark asked for
 */
record BackupScan(SharedBackup backup, ScanPlan plan, int width) implements Scan, Batch, PartitionReaderFactory {
    private record Split(int number) implements InputPartition {}

    @Override
    public StructType readSchema() {
        return SparkTypes.schema(plan.columns().subList(0, width));
    }

    @Override
    public String description() {
        return "unrman";
    }

    @Override
    public Batch toBatch() {
        return this;
    }

    @Override
    public InputPartition[] planInputPartitions() {
        return IntStream.range(0, plan.splitCount()).mapToObj(Split::new).toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return this;
    }

    @Override
    public boolean supportColumnarReads(InputPartition partition) {
        return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
        int split = ((Split) partition).number();
        return new SplitReader(SparkWords.of(() -> plan.reader(backup.open(), split)), width);
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
        throw new UnsupportedOperationException("every partition is columnar");
    }
}
