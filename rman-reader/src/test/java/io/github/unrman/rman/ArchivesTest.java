package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.unrman.testdata.AnyFiles;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tar files are made by the system's tar, and zip files by the JDK. */
class ArchivesTest {
    private final List<Path> files = AnyFiles.datafiles();

    @TempDir
    Path folder;

    private Path night;

    @BeforeEach
    void backUp() throws IOException {
        night = Files.createDirectories(folder.resolve("night/" + "long name ".repeat(12) + "x"));
        Backup.of(Layout.any(3)).datafiles(files.get(0)).writeTo(night);
        Files.copy(files.get(1), night.resolve("copy"));
        Files.writeString(night.resolve("rman.log"), "Finished backup");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-cf", "-czf", "--format=pax -czf"})
    void piecesInATarAreReadAndOneThatIsCutShortIsRefused(String options) throws Exception {
        Path tar = tar(options);
        Served.assertAll(Served.open(List.of(tar)), files);

        cut(tar, 0.9);
        assertThatThrownBy(() -> Served.open(List.of(tar))).hasMessageContaining(tar.toString());
    }

    @Test
    void aTarThatEndsBetweenMembersIsRefusedBesideAnOlderBackup() throws Exception {
        Path tar = tar("-cf");
        Files.write(tar, Arrays.copyOf(Files.readAllBytes(tar), 512));
        assertThatThrownBy(() -> Served.open(List.of(tar, files.get(0))))
                .hasMessageContaining("cannot be read to its end");
    }

    @Test
    void bzip2IsAWrapper() throws Exception {
        Path wrapped = folder.resolve("night.tbz");
        try (OutputStream out = new BZip2CompressorOutputStream(Files.newOutputStream(wrapped), 1)) {
            Files.copy(tar("-cf"), out);
        }
        Served.assertAll(Served.open(List.of(wrapped)), files);
    }

    @ParameterizedTest
    @ValueSource(ints = {ZipEntry.STORED, ZipEntry.DEFLATED})
    void piecesInAZipAreReadAndOneThatIsCutShortIsRefused(int method) throws IOException {
        Path zip;
        try (Stream<Path> members = Files.list(night)) {
            zip = zip(members.toList(), method);
        }
        Served.assertAll(Served.open(List.of(zip)), files);

        cut(zip, 0.99);
        assertThatThrownBy(() -> Served.open(List.of(zip, files.get(0)))).hasMessageContaining(zip.toString());
    }

    @Test
    void anArchiveOfOtherFilesIsPassedOverAsOne() throws IOException {
        Path zip = zip(List.of(night.resolve("rman.log")), ZipEntry.DEFLATED);
        assertThat(new Backups(List.of(new FileSource(zip)), 1).inventory().passedOver())
                .extracting(Inventory.PassedOver::name)
                .containsExactly(zip.toString());
    }

    private Path tar(String options) throws Exception {
        assumeTrue(File.separatorChar == '/', "needs tar");
        Process tar = new ProcessBuilder(("tar " + options + " night.tar night").split(" ", -1))
                .directory(folder.toFile())
                .start();
        assertThat(tar.waitFor()).isZero();
        return folder.resolve("night.tar");
    }

    private Path zip(List<Path> members, int method) throws IOException {
        Path zip = folder.resolve("night.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (Path member : members) {
                byte[] content = Files.readAllBytes(member);
                CRC32 crc = new CRC32();
                crc.update(content);
                ZipEntry entry = new ZipEntry(folder.relativize(member).toString());
                entry.setMethod(method);
                entry.setSize(content.length);
                entry.setCrc(crc.getValue());
                out.putNextEntry(entry);
                out.write(content);
            }
        }
        return zip;
    }

    private static void cut(Path file, double share) throws IOException {
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) (Files.size(file) * share)));
    }
}
