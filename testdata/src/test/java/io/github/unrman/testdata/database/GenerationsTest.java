package io.github.unrman.testdata.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.storage.WrittenBlock;
import io.github.unrman.testdata.value.LobStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerationsTest {
    @TempDir
    Path folder;

    @Test
    void onlyChangedBlocksDifferAndOnlyTheyAreNewer() {
        Database db = new Database("ORCL");
        Table changed = BenchmarkTable.addTo(db, 2000);
        Table still = db.table("A.STILL", "ID, DOC BLOB")
                .in(db.tablespace("BENCH"))
                .rows(20, i -> new Object[] {i, LobStream.pattern(9000)});
        WrittenDatabase before = db.write(folder.resolve("before"));
        changed.update(700, BenchmarkTable.row(9)).rows(1000, BenchmarkTable::row);
        WrittenDatabase after = db.writeAfter(before, folder.resolve("after"));

        WrittenSegment old = before.segment(changed);
        List<WrittenBlock> blocks = new ArrayList<>(old.blocks());
        blocks.addAll(before.segment(still).blocks());
        blocks.addAll(before.segment(still).lob("DOC").blocks());
        Datafile later = after.segment(changed).header().file();
        List<WrittenBlock> differing = blocks.stream()
                .filter(block ->
                        !block.read().equals(later.block(block.number()).read()))
                .toList();
        assertThat(differing).containsExactly(old.blockOf(700), old.blockOf(1999));
        assertThat(differing)
                .allSatisfy(block -> assertThat(
                                BlockFormat.scnOf(later.block(block.number()).read()))
                        .isBetween(
                                before.checkpoint().scn() + 1,
                                after.checkpoint().scn()));
        assertThat(after.segment(changed).rowId(1999)).isEqualTo(old.rowId(1999));
    }

    @Test
    void aTruncatedTableKeepsItsHeaderAndAReadOnlyFileItsBytes() throws IOException {
        Database db = new Database("ORCL");
        Table table = BenchmarkTable.addTo(db, 500);
        Tablespace archive = db.tablespace("ARCHIVE").readOnly();
        db.table("A.OLD", "ID").in(archive).row(1);
        WrittenDatabase before = db.write(folder.resolve("before"));
        table.truncate().row(1);
        db.tablespace("BENCH").addFile();
        WrittenDatabase after = db.writeAfter(before, folder.resolve("after"));

        assertThat(after.segment(table).header().address())
                .isEqualTo(before.segment(table).header().address());
        assertThat(after.segment(table).dataObjectId())
                .isGreaterThan(before.segment(table).dataObjectId());
        assertThat(Files.mismatch(
                        before.paths(archive).get(0), after.paths(archive).get(0)))
                .isEqualTo(-1);
        assertThat(after.datafiles()).hasSize(before.datafiles().size() + 1);
    }
}
