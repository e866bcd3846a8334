package io.github.unrman.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** Spark with two executors in JVMs of their own, on loopback. They get our classes from the packaged jar alone. */
final class LocalCluster {
    private LocalCluster() {}

    static SparkSession start() throws IOException {
        Path home = Path.of(System.getenv("SPARK_HOME"));
        Path jars = Files.createDirectories(home.resolve("jars"));
        Files.write(home.resolve("RELEASE"), new byte[0]);
        try (Stream<Path> old = Files.list(jars)) {
            for (Path link : old.toList()) {
                Files.delete(link);
            }
        }
        Path root = Path.of(System.getProperty("unrman.root"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (entry.endsWith(".jar") && !jar.startsWith(root)) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
        return SparkSession.builder()
                .master("local-cluster[2,1,1024]")
                .config("spark.jars", System.getProperty("unrman.spark.jar"))
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "OFF")
                .config("spark.task.maxFailures", 1)
                .config("spark.sql.datetime.java8API.enabled", true)
                .config("spark.sql.warehouse.dir", home.resolve("warehouse").toString())
                .getOrCreate();
    }
}
