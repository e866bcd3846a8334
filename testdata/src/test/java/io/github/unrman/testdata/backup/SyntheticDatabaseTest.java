package io.github.unrman.testdata.backup;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyntheticDatabaseTest {
    private static final Layout LAYOUT = RawBlock.asStated(Layout.uncompressed(7))
            .with(Axis.SMALLFILE_TAG, FileTag.UNCHANGED)
            .with(Axis.PIECES_PER_SET, 1);

    private final Database database = new Database("ORCL");

    @TempDir
    Path folder;

    @Test
    void differentialAndCumulativeChainsRebuildTheNewestFile() throws IOException {
        Tablespace users = database.tablespace("DATA");
        Table table = database.table("A.T", "ID NUMBER, S VARCHAR2(99)")
                .in(users)
                .rows(2000, row -> new Object[] {row, "x".repeat(90)});
        WrittenDatabase first = database.write(folder.resolve("first"));
        table.update(5, 5, "y".repeat(90));
        WrittenDatabase second = database.writeAfter(first, folder.resolve("second"));
        table.update(1500, 1500, "z".repeat(90));
        List<Path> third = database.writeAfter(second, folder.resolve("third")).paths(users);

        WrittenBackup base =
                Backup.of(LAYOUT).datafiles(first.paths(users)).level0().writeTo(folder);
        WrittenBackup monday = level1(second.paths(users), base);
        WrittenBackup tuesday = level1(third, monday);
        WrittenBackup cumulative = level1(third, base);
        Map<Integer, RawBlock> newest = overlay(third);

        assertThat(overlay(base.paths(), monday.paths(), tuesday.paths())).isEqualTo(newest);
        assertThat(overlay(base.paths(), cumulative.paths())).isEqualTo(newest);
        assertThat(overlay(base.paths(), tuesday.paths())).isNotEqualTo(newest);
        assertThat(overlay(cumulative.paths())).hasSizeLessThan(newest.size() / 2);
    }

    @Test
    void aSparseBigfileKeepsItsRows() throws IOException {
        Tablespace far = database.tablespace("FAR").bigfile().startAt(1 << 22);
        database.table("A.T", "S VARCHAR2(20)").in(far).row("past the holes");
        List<Path> files = database.write(folder.resolve("files")).paths(far);
        Path piece = Backup.of(LAYOUT).datafiles(files).writeTo(folder).paths().get(0);

        assertThat(Files.readString(piece, StandardCharsets.ISO_8859_1)).contains("past the holes");
    }

    private WrittenBackup level1(List<Path> files, WrittenBackup parent) throws IOException {
        return Backup.of(LAYOUT).datafiles(files).level1Since(parent).writeTo(folder);
    }

    @SafeVarargs
    private static Map<Integer, RawBlock> overlay(List<Path>... oldestFirst) throws IOException {
        Map<Integer, RawBlock> blocks = new HashMap<>();
        for (List<Path> files : oldestFirst) {
            RawBlock.storedIn(files).forEach(block -> blocks.put(block.number(), block));
        }
        return blocks;
    }
}
