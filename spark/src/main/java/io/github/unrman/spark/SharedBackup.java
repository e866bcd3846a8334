package io.github.unrman.spark;

import io.github.unrman.Indexes;
import io.github.unrman.OracleBackup;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** What any process needs to open a backup without indexing it. */
record SharedBackup(UUID id, List<HadoopFile> files, Indexes indexes, ReadSettings settings, WalletFiles wallets)
        implements Serializable {
    /** Tasks of one executor share the open backup and its block cache. A join reads two at once. */
    private static final int KEPT_OPEN = 2;

    private static final Map<UUID, OracleBackup> OPEN = new LinkedHashMap<>(KEPT_OPEN + 1, 1, true);

    /** Indexes the files, each in a task of its own. */
    static SharedBackup index(ReadSettings settings) {
        SparkSession spark = SparkSession.active();
        Configuration hadoop = spark.sessionState().newHadoopConf();
        WalletFiles wallets = settings.wallets(hadoop);
        List<HadoopFile> files = HadoopFile.find(settings.paths(), hadoop);
        List<Indexes> parts = JavaSparkContext.fromSparkContext(spark.sparkContext())
                .parallelize(files, Math.max(1, files.size()))
                .map(Indexes::of)
                .collect();
        return new SharedBackup(UUID.randomUUID(), files, Indexes.merge(parts), settings, wallets);
    }

    OracleBackup open() {
        synchronized (OPEN) {
            OracleBackup backup = OPEN.computeIfAbsent(
                    id,
                    key -> OracleBackup.of(
                            List.copyOf(files), settings.openOptions(indexes).wallets(wallets.open())));
            if (OPEN.size() > KEPT_OPEN) {
                OPEN.remove(OPEN.keySet().iterator().next());
            }
            return backup;
        }
    }
}
