package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Which files a tablespace gets, and what the dictionary says of their transactions. */
class TablespaceTest extends WrittenTest {
    private static final LocalDateTime LONG_AGO = LocalDateTime.of(2020, 1, 1, 0, 0);

    private static long committedScn(MemoryBlocks blocks, String table) {
        return Objects.requireNonNull(Rows.define(Rows.containers(blocks).get(0), table)
                        .partitions()
                        .get(0)
                        .segment())
                .tablespace()
                .committedScn();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aReadOnlyFileIsFoundUnderItsOldNameNumberAndCreationScn(int seed) {
        Database db = database(seed);
        db.table("APP.RENAMED", COLUMNS)
                .in(db.tablespace("ARCHIVE").readOnly().renamedFrom("Y2019"))
                .rows(9, WrittenTest::row);
        Tablespace plugged = db.tablespace("PLUGGED")
                .addFile()
                .readOnlySince(70_000, LONG_AGO)
                .transportedAt(90_000);
        db.table("APP.MOVED", COLUMNS).in(plugged).rows(900, WrittenTest::row).locked(row -> row == 3);
        MemoryBlocks blocks = write(db);

        assertSameLines(Rows.ofTable(blocks, "RENAMED").lines(), lines(9));
        assertSameLines(Rows.ofTable(blocks, "MOVED").lines(), lines(900));
        assertThat(blocks.datafiles()).allMatch(Rows.containers(blocks).get(0)::owns);
    }

    @Test
    void onlyReadOnlyAndTransportedBlocksAreCommittedWhateverTheyShow() {
        Database db = database(1);
        db.table("APP.READ_ONLY", COLUMNS).in(db.tablespace("A").readOnly());
        db.table("APP.OFFLINE", COLUMNS).in(db.tablespace("B").offlineSince(70_000, LONG_AGO));
        db.table("APP.TRANSPORTED", COLUMNS).in(db.tablespace("C").transportedAt(90_000));
        MemoryBlocks blocks = write(db);

        assertThat(committedScn(blocks, "READ_ONLY")).isEqualTo(Long.MAX_VALUE);
        assertThat(committedScn(blocks, "OFFLINE")).isZero();
        assertThat(committedScn(blocks, "TRANSPORTED")).isEqualTo(90_000);
    }

    @Test
    void anotherFileOfTheSameNumberIsRefusedWithTheDifference() {
        Database db = database(1);
        db.table("APP.T", COLUMNS).row(row(1));
        write(db);
        List<Path> paths = new ArrayList<>(written.paths(db.tablespace("SYSTEM")));
        Database other = database(1);
        other.table("APP.T", COLUMNS)
                .in(other.tablespace("USERS").readOnly().transportedAt(90_000))
                .row(row(2));
        paths.addAll(other.write(folder.resolve("other")).paths(other.tablespace("USERS")));

        assertThat(Rows.refusal(MemoryBlocks.of(paths), "T"))
                .hasMessageContainingAll(
                        "the file of that number (tablespace 44,", "the dictionary lists (tablespace 4,");
    }
}
