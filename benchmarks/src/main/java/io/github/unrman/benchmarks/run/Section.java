package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.ShortRows;
import java.util.Locale;

/** A part of the run that can be chosen by name. */
enum Section {
    DUCKDB,
    LINEITEM,
    ORDER_LINE,
    SPARSE,
    SERIAL,
    ORACLE,
    CODECS,
    THREADS,
    INDEX,
    NEEDLE,
    SEEK,
    ORDERS,
    FIRST,
    STARTUP,
    TENFOLD,
    DICTIONARY,
    RECOVERY,
    REDO,
    BUSY,
    CHANGES,
    COMMANDS,
    BATCH,
    DIFF,
    SYNC,
    ENCRYPTION,
    JDBC,
    LOAD,
    S3,
    SPARK,
    SHAPES;

    void run(Bench bench) throws Exception {
        switch (this) {
            case DUCKDB -> ExportComparisons.againstDuckDb(bench);
            case LINEITEM, ORDER_LINE, SPARSE -> ExportComparisons.againstDuckDb(bench, ShortRows.valueOf(name()));
            case SERIAL -> SerialShare.run(bench);
            case ORACLE -> ExportComparisons.againstOracleSql(bench);
            case CODECS -> CodecComparisons.run(bench);
            case THREADS -> ScalingComparisons.threads(bench);
            case INDEX -> IndexComparisons.indexing(bench);
            case NEEDLE -> IndexComparisons.smallTableInLargeBackup(bench);
            case SEEK -> SeekComparisons.smallTableInHaystack(bench);
            case ORDERS -> SeekComparisons.ordersBesideMainTable(bench);
            case FIRST -> SeekComparisons.firstExports(bench);
            case STARTUP -> ScalingComparisons.startUp(bench);
            case TENFOLD -> ScalingComparisons.tenTimesTheRows(bench);
            case DICTIONARY -> ScalingComparisons.tenTimesTheTables(bench);
            case RECOVERY -> RecoveryComparisons.run(bench);
            case REDO -> RedoComparisons.run(bench);
            case BUSY -> BusyTableComparisons.run(bench);
            case CHANGES -> ManyChangesComparisons.run(bench);
            case COMMANDS -> CommandComparisons.run(bench);
            case BATCH -> BatchComparison.run(bench);
            case DIFF -> DiffComparison.run(bench);
            case SYNC -> SyncComparisons.run(bench);
            case ENCRYPTION -> EncryptionShapes.againstPlain(bench);
            case JDBC -> LiveComparison.run(bench);
            case LOAD -> LoadComparison.run(bench);
            case S3 -> S3Comparisons.run(bench);
            case SPARK -> SparkComparison.run(bench);
            case SHAPES -> ShapeTimings.run(bench);
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
