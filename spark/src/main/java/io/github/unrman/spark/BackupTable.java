package io.github.unrman.spark;

import io.github.unrman.ScanOptions;
import io.github.unrman.ScanPlan;
import io.github.unrman.Table;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A table on the driver, which reads the dictionary and plans each scan. */
final class BackupTable implements SupportsRead {
    private final ReadSettings settings;
    private final SharedBackup backup;
    private final Table table;
    private final StructType schema;

    BackupTable(ReadSettings settings) {
        this.settings = settings;
        backup = SharedBackup.index(settings);
        table = settings.table(backup.open()).pinned(settings.scanOptions());
        schema = SparkTypes.schema(table.scan(settings.scanOptions()).columns());
    }

    @Override
    public String name() {
        return table.origin().toString();
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 4.0 still requires it.
    public StructType schema() {
        return schema;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new SupportsPushDownRequiredColumns() {
            private List<String> wanted = List.of(schema.fieldNames());

            @Override
            public void pruneColumns(StructType required) {
                wanted = List.of(required.fieldNames());
            }

            @Override
            public Scan build() {
                return new BackupScan(backup, plan(wanted), wanted.size());
            }
        };
    }

    /** A count needs no column, but a scan needs one. Its stored bytes can hold no bad value. */
    private ScanPlan plan(List<String> columns) {
        String first = quote(schema.fieldNames()[0]);
        ScanOptions options = columns.isEmpty()
                ? settings.scanOptions(first + "=bytes").select(List.of(first))
                : settings.scanOptions()
                        .select(columns.stream().map(BackupTable::quote).toList());
        return SparkWords.of(() -> table.plan(options, settings.splitBytes()));
    }

    private static String quote(String name) {
        return '"' + name + '"';
    }
}
