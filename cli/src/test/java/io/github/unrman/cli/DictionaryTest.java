package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users are told of untidy and damaged dictionaries. */
class DictionaryTest {
    @TempDir
    Path folder;

    @Test
    void theSampleHasHundredsOfTablesAndCommitsThatOnlyUndoShows() throws IOException {
        assertThat(unrman("tables", SAMPLE, "--pdb", "shop1", "--schema", "sys")
                        .exits(0)
                        .out()
                        .lines())
                .hasSizeGreaterThan(200);
        Path file = folder.resolve("orders.parquet");
        Run stored = unrman("export", SAMPLE, "-t", "SALES.ORDERS", "-o", file, "--as-stored", "--json")
                .exits(0);
        assertThat((Integer) stored.json("scan", "rowsInDoubt")).isPositive();
    }

    @Test
    void aListNamesAMalformedRowAndStillHoldsTheOtherTables() {
        Database db = new Database("ORCL");
        db.table("APP.HIT", "ID").objectId(91_000);
        db.table("APP.SPARED", "ID");
        db.root().amend("tab$", Map.of("obj#", 91_000), Map.of("intcols", 0.5));
        db.write(folder);

        for (Run run : List.of(unrman("tables", folder), unrman("tables", folder, "--salvage"))) {
            assertThat(run.exits(5, "Lost: TAB$ row", "is malformed").out())
                    .containsPattern("APP.HIT .* no: ")
                    .containsPattern("APP.SPARED .* yes");
        }
    }

    @Test
    void aSalvageSaysThatTheBlockWithTheNamesIsLost() throws IOException {
        Database db = new Database("ORCL");
        db.table("APP.T", "ID");
        WrittenDatabase written = db.write(folder);
        WrittenBlock names = written.dictionary(db.root(), "obj$").blockOf(0);
        try (FileChannel file = FileChannel.open(names.file().path(), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(new byte[] {1, 2, 3}), 8192L * names.number() + 4000);
        }

        unrman("tables", folder).exits(3, "OBJ$");
        unrman("tables", folder, "--salvage").exits(5, "Lost: dictionary table OBJ$");
    }

    @Test
    void aTableWhoseNameMovedDuringTheBackupIsUnsettledAndNotUnknown() {
        Database db = new Database("ORCL").open();
        db.table("APP.FIRST", "ID");
        db.table("APP.MOVED", "ID");
        db.table("TEST.MOVED", "ID");
        WrittenDatabase before = db.write(folder.resolve("before"));
        db.table("APP.LATER", "ID").deferred();
        WrittenDatabase after = db.writeAfter(before, folder.resolve("after"));
        // The second row of obj$ is migrated. Its head is copied late, and by then points to another slot.
        WrittenSegment names = before.dictionary(db.root(), "obj$");
        byte[] late = after.dictionary(db.root(), "obj$").blockOf(1).read().array();
        byte[] pointer = ByteBuffer.allocate(7)
                .put((byte) 0)
                .putInt(names.blocks().get(1).address())
                .array();
        int at =
                new String(late, StandardCharsets.ISO_8859_1).indexOf(new String(pointer, StandardCharsets.ISO_8859_1));
        late[at + 6] = 99;
        names.blockOf(1).edit(block -> block.put(0, late));

        unrman("head", before.folder(), "-t", "APP.MOVED").exits(4, "name cannot be read", "archived logs");
        unrman("head", before.folder(), "-t", "MOVED").exits(4, "name cannot be read");
        unrman("head", before.folder(), "-t", "TEST.MOVED").exits(0);
        unrman("verify", before.folder()).exits(0);
        unrman("export", before.folder(), "--all", "-o", folder.resolve("lake")).exits(5, "name cannot be read");
    }

    @Test
    void archivedRowsComeOutWithTheirState() {
        Database db = new Database("ORCL");
        db.table("APP.T", "ID NUMBER(3), ORA_ARCHIVE_STATE VARCHAR2(4000) INVISIBLE")
                .row(1, "0")
                .row(2, "1");
        db.root().amend("col$", Map.of("name", "ORA_ARCHIVE_STATE"), Map.of("property", 0x120));
        db.write(folder);

        assertThat(unrman("export", folder, "-t", "T", "-o", "-")
                        .exits(0, "archived rows")
                        .out()
                        .lines())
                .containsExactly("ID,ORA_ARCHIVE_STATE", "1,0", "2,1");
    }
}
