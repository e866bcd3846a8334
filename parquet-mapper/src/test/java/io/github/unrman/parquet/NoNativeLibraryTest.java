package io.github.unrman.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.ColumnType.Simple;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoNativeLibraryTest {
    private static final List<Long> VALUES =
            LongStream.range(0, 5000).map(i -> i << 40).boxed().toList();

    public static void main(String[] args) throws IOException {
        new Table().with(Simple.INT64, VALUES).write(Path.of(args[0]), PageCodec.ZSTD, 1000, 2000);
    }

    @Test
    void zstandardIsStillWritten(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("t.parquet");
        Process java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-DZstdNativePath=" + folder.resolve("absent.so"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        file.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();

        assertThat(java.waitFor()).isZero();
        assertThat(ParquetJava.read(file).get(0)).isEqualTo(VALUES);
        assertThat(file.toFile().length()).isLessThan(VALUES.size() * Long.BYTES / 2);
    }
}
