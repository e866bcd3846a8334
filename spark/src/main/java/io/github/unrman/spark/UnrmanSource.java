package io.github.unrman.spark;

import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** The format {@code unrman}: {@code spark.read.format("unrman").option("table", "SALES.ORDERS").load(path)}. */
public final class UnrmanSource implements TableProvider, DataSourceRegister {
    /** Spark asks one instance for the schema and then for the table, and indexing twice would be dear. */
    private final Map<ReadSettings, BackupTable> tables = new HashMap<>();

    @Override
    public String shortName() {
        return "unrman";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return table(options).schema();
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        return table(properties);
    }

    private synchronized BackupTable table(Map<String, String> options) {
        return SparkWords.of(() -> tables.computeIfAbsent(ReadSettings.of(options), BackupTable::new));
    }
}
