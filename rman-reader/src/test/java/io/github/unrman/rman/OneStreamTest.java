package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.Split;
import io.github.unrman.block.source.Spool;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.fixture.Generate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stream without restart points, which is longer than the pages that are kept of it. */
class OneStreamTest {
    private static final int ROOM = 96 << 20;

    @TempDir
    static Path folder;

    private static List<Path> files = List.of();
    private static Path piece;

    @BeforeAll
    static void write() throws IOException {
        Database database = new Database("LONG");
        Tablespace space = database.tablespace("SPACE");
        database.table("APP.T", "TEXT VARCHAR2(4000)").in(space).rows(16_000, row ->
                new Object[] {(row * 7919 + " ").repeat(1000).substring(0, 2000) + "x".repeat(1500)});
        files = database.write(folder.resolve("db")).paths(space);
        piece = Backup.of(Generate.plainest().with(Axis.CODEC, Codec.ZSTD))
                .datafiles(files)
                .writeTo(folder.resolve("backup"))
                .paths()
                .get(0);
    }

    private static DatabaseImage open(List<Source> sources, int threads, IndexStore store, Spool spool) {
        Backups backups = new Backups(sources, threads, store, bytes -> {});
        backups.spoolTo(spool);
        return backups.open(Selection.NEWEST);
    }

    private static List<Long> splitSizes(DatabaseImage image) {
        List<BlockRange> all = List.of(new BlockRange(image.datafiles().get(0).number(), 1, 8000));
        return image.splits(all, 40 << 20).stream().map(Split::bytes).toList();
    }

    @Test
    void itIsDecodedOnceWithAndWithoutAnIndex() {
        List<Source> sources = FileSource.all(List.of(piece));
        IndexStore store = new FolderIndexStore(folder.resolve("cache"));
        DatabaseImage first = open(sources, 2, store, new MemorySpool(ROOM));
        FileSource.bytesRead(sources);
        Served.assertAll(first, files);
        assertThat(FileSource.bytesRead(sources)).isZero();

        DatabaseImage second = open(sources, 2, store, new MemorySpool(ROOM));
        Served.assertAll(second, files);
        FileSource.bytesRead(sources);
        Served.assertAll(second, files);
        assertThat(FileSource.bytesRead(sources)).isZero();

        DatabaseImage without = open(sources, 2, store, Spool.NONE);
        Served.assertAll(without, files);
        FileSource.bytesRead(sources);
        Served.assertAll(without, files);
        assertThat(FileSource.bytesRead(sources)).isPositive();
        assertThat(splitSizes(first)).hasSizeGreaterThan(2).isEqualTo(splitSizes(without));
    }

    @Test
    void aSpoolThatRunsOutOfRoomLosesNoBlock() {
        for (int threads : List.of(1, 2)) {
            Served.assertAll(
                    open(FileSource.all(List.of(piece)), threads, IndexStore.NONE, new MemorySpool(9 << 20)), files);
        }
    }
}
