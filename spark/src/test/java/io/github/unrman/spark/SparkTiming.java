package io.github.unrman.spark;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * For benchmarks/run, which has no Spark on its class path: indexes a backup and reads a table into Spark's rows on two
 * threads, and prints each try's seconds and CPU seconds. Its arguments are the backup, the table, its rows and the tries.
 */
public final class SparkTiming {
    private SparkTiming() {}

    public static void main(String[] args) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        try (SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .getOrCreate()) {
            for (int i = 0; i < Integer.parseInt(args[3]); i++) {
                long cpu = system.getProcessCpuTime();
                long start = System.nanoTime();
                // Spark has no nanoseconds.
                Dataset<Row> table = spark.read()
                        .format("unrman")
                        .option("table", args[1])
                        .option("exclude", "TRACED_AT")
                        .load(args[0]);
                long rows = table.queryExecution().toRdd().count();
                System.out.println((System.nanoTime() - start) / 1e9 + " " + (system.getProcessCpuTime() - cpu) / 1e9);
                if (rows != Long.parseLong(args[2])) {
                    throw new IllegalStateException(rows + " rows were read in place of " + args[2]);
                }
            }
        }
    }
}
