package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reading the main table into a running Spark, beside exporting it. */
final class SparkComparison {
    private SparkComparison() {}

    static void run(Bench bench) throws Exception {
        Path target = Bench.ROOT.resolve("spark/target");
        bench.job("mvn", "-B", "-q", "-f", Bench.ROOT, "-Dquick", "-pl", "spark", "-am", "test-compile")
                .with("dependency:build-classpath", "-Dmdep.outputFile=target/test.classpath")
                .run();
        String classpath = String.join(
                File.pathSeparator,
                target.resolve("classes").toString(),
                target.resolve("test-classes").toString(),
                Files.readString(target.resolve("test.classpath")));
        Path source = bench.data.backup(Recipe.MAIN, bench.rows).source();
        Timing spark = bench.job(Bench.JAVA, "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED", "-cp", classpath)
                .with("io.github.unrman.spark.SparkTiming", source, BenchmarkTable.NAME, bench.rows, bench.tries + 1)
                .setting("SPARK_LOCAL_IP", "127.0.0.1")
                .bestByItsOwnClock();
        Timing export = bench.best(bench.export(source, BenchmarkTable.NAME, bench.scratch("plain.parquet")));
        bench.report.times("Reading into Spark, 2 threads", spark, "the plain export", export, Target.REPORTED);
    }
}
