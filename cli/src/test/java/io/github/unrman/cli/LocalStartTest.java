package io.github.unrman.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalStartTest {
    @Test
    void aLocalExportLoadsNothingForS3OrSshOrWallets(@TempDir Path folder) throws Exception {
        assertThat(getClass().getResource("/software/amazon/awssdk/services/s3/S3Client.class"))
                .isNotNull();
        ProcessBuilder export = Run.process("export", Run.SAMPLE, "-t", "ORDERS", "-o", "orders.parquet");
        export.command().add(1, "-Xlog:class+load:file=classes");
        Run.of(export.directory(folder.toFile())).exits(0);
        assertThat(Files.readAllLines(folder.resolve("classes")))
                .anyMatch(line -> line.contains(" io.github.unrman.internal.files.Places "))
                .noneMatch(
                        line -> line.matches(
                                ".* (software.amazon|org.apache.sshd|io.github.unrman.(s3|wallet|decoder.tde)|javax.crypto)\\..*"));
    }
}
