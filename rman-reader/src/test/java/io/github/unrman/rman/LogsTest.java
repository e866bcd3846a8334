package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Source;
import io.github.unrman.testdata.AnyFiles;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.backup.codec.Wrapper;
import io.github.unrman.testdata.fixture.Generate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Oracle's own archived log comes back as a file, however it is stored. */
class LogsTest {
    private static final int BLOCK = 512;

    @TempDir
    Path folder;

    @Test
    void fromPiecesOfAnyLayout() throws IOException {
        Path log = AnyFiles.archivedLog();
        // In 65 a trailer follows a late stream, and in 71 the first chunk starts at the end of a carrier.
        Seeds.each(3, List.of(65, 71), folder, (seed, own) -> {
            Layout layout = Layout.any(seed);
            List<Path> paths = Backup.of(layout)
                    .time(Days.MONDAY)
                    .archivedLogs(List.of(log))
                    .writeTo(own)
                    .paths();
            List<ArchivedLog> logs = new Backups(FileSource.all(paths), 2).archivedLogs();
            assertThat(logs).hasSize(1);
            assertSameAfterBlockZero(logs.get(0).source(), log);
        });
    }

    @Test
    void aSpooledPieceIsNotReadAgainUnlessItIsDamaged() throws IOException {
        Path log = AnyFiles.archivedLog();
        for (Codec codec : List.of(Codec.KGC, Codec.LZO, Codec.ZLIB)) {
            Layout layout = Generate.plainest().with(Axis.CODEC, codec);
            List<Path> paths = Backup.of(layout)
                    .time(Days.MONDAY)
                    .archivedLogs(List.of(log))
                    .writeTo(folder.resolve(codec.name()))
                    .paths();
            List<Source> sources = FileSource.all(paths);
            ArchivedLog spooled = spooled(sources).get(0);
            FileSource.bytesRead(sources);
            assertThat(spooled.compressed()).as(codec.name()).isFalse();
            assertSameAfterBlockZero(spooled.source(), log);
            assertThat(FileSource.bytesRead(sources)).isZero();
        }
        Path piece = Backup.of(Generate.plainest().with(Axis.CODEC, Codec.ZLIB).with(Axis.CHUNK_BYTES, 16 << 10))
                .time(Days.MONDAY)
                .archivedLogs(List.of(log))
                .writeTo(folder.resolve("damaged"))
                .paths()
                .get(0);
        byte[] bytes = Files.readAllBytes(piece);
        bytes[bytes.length / 2] ^= 1;
        assertThat(spooled(FileSource.all(List.of(Files.write(piece, bytes)))))
                .extracting(ArchivedLog::compressed)
                .containsExactly(true);
    }

    private static List<ArchivedLog> spooled(List<Source> sources) {
        Backups backups = new Backups(sources, 2);
        backups.spoolTo(new MemorySpool(16 << 20));
        return backups.archivedLogs();
    }

    @Test
    void fromFilesThatAreBareWrappedOrWithoutBlockZero() throws IOException {
        Path log = AnyFiles.archivedLog();
        byte[] bytes = Files.readAllBytes(log);
        Path wrapped = Wrapper.GZIP.wrap(Files.write(folder.resolve("a"), bytes));
        Path fromTape = Files.write(folder.resolve("b"), Arrays.copyOfRange(bytes, BLOCK, bytes.length));
        List<ArchivedLog> logs = new Backups(FileSource.all(List.of(log, wrapped, fromTape)), 1).archivedLogs();
        assertThat(logs).extracting(ArchivedLog::compressed).containsExactlyInAnyOrder(false, false, true);
        logs.forEach(each -> assertSameAfterBlockZero(each.source(), log));
    }

    @Test
    void logsBesideABackupDoNotDisturbIt() throws IOException {
        List<Path> logs = Backup.of(Layout.any(3))
                .time(Days.MONDAY)
                .archivedLogs(List.of(AnyFiles.archivedLog()))
                .writeTo(folder)
                .paths();
        List<Path> paths = Served.join(
                logs,
                Days.get().backup(0, Layout.uncompressed(3)).writeTo(folder).paths());
        Served.assertAll(Served.open(paths), Days.get().monday());
        assertThat(new Backups(FileSource.all(paths), 2).inventory().passedOver())
                .hasSameSizeAs(logs)
                .allMatch(file -> file.reason().contains("archived logs"));
    }

    private static void assertSameAfterBlockZero(Source source, Path original) {
        byte[] expected = Served.bytes(original);
        assertThat(source.size()).isEqualTo(expected.length);
        byte[] actual = Arrays.copyOf(expected, expected.length);
        Arrays.fill(actual, BLOCK, actual.length, (byte) 1);
        for (int at = BLOCK; at < actual.length; at += 7001) {
            source.read(at, actual, at, Math.min(7001, actual.length - at));
        }
        assertThat(Arrays.mismatch(actual, expected)).isEqualTo(-1);
    }
}
