package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Guess;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Index-organized and compressed tables, materialized views, and columns that were added with a default. */
class StorageTest extends WrittenTest {
    static final String REPETITIVE = "ID NUMBER, STATUS VARCHAR2(10), N NUMBER(1), REGION VARCHAR2(40), FLAG NUMBER(1)";

    static Object[] repetitive(long i) {
        return new Object[] {
            i, "status " + i % 3, i % 4 == 0 ? null : i % 5, "a region with a long name " + i / 500, i % 2
        };
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anIndexOrganizedTableGivesItsLinkedLeaves(int seed) {
        Database db = database(seed);
        var small = db.tablespace("SMALL").blockSize(2048);
        db.table("APP.PLAIN", COLUMNS).in(small).indexOrganized("ID").rows(9000, WrittenTest::row);
        db.table("APP.OVER", COLUMNS).indexOrganized("ID").overflowAfter("ID").rows(3000, WrittenTest::row);
        LongFunction<Object[]> key = i -> new Object[] {"k".repeat(200) + i % 2, i / 10};
        db.table("APP.KEYS", "B VARCHAR2(300), A NUMBER")
                .indexOrganized("A", "B")
                .rows(900, i -> key.apply(5 * i));
        Table parted = db.table("APP.PARTED", COLUMNS).indexOrganized("ID").overflowAfter("NAME");
        parted.partition("A").rows(500, WrittenTest::row);
        parted.partition("B").rows(500, i -> row(500 + i));
        MemoryBlocks blocks = write(db);
        assertSameLines(Rows.ofTable(blocks, "PLAIN").lines(), lines(9000));
        assertSameLines(Rows.ofTable(blocks, "OVER").lines(), lines(3000));
        assertSameLines(Rows.ofTable(blocks, "KEYS").lines(), lines(900, i -> key.apply(5 * i), i -> true));
        assertSameLines(Rows.ofTable(blocks, "PARTED").lines(), lines(1000));
    }

    @Test
    void aLostLeafIsRefusedAndSalvageStepsOverIt() {
        Database db = database(0);
        Table table = db.table("APP.T", COLUMNS).indexOrganized("ID").rows(3000, WrittenTest::row);

        MemoryBlocks blocks = write(db);
        WrittenSegment segment = written.segment(table);
        WrittenBlock leaf = segment.blockOf(1500);
        blocks.damage(leaf.file().number(), leaf.number());
        assertThat(Rows.refusal(blocks, "T")).hasMessageContaining("block " + leaf.number());
        assertSameLines(
                Rows.ofTable(blocks, Rows.SALVAGE, "T").lines(),
                lines(3000, WrittenTest::row, i -> !segment.blockOf(i).equals(leaf)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void compressedBlocksWithHolesExpandInEitherForm(int seed) {
        Database db = database(seed).guess(Guess.COMPRESSED_ROWS_HAVE_FOURTH_BYTE, seed % 4 < 2);
        String columns = REPETITIVE;
        db.table("APP.BASIC", columns).with(Trait.BASIC_COMPRESSION).rows(5000, StorageTest::repetitive);
        db.table("APP.OLTP", columns).with(Trait.OLTP_COMPRESSION).rows(5000, StorageTest::repetitive);
        db.table("APP.PERMUTED", columns)
                .with(Trait.BASIC_COMPRESSION, Trait.PERMUTED_COLUMNS)
                .rows(5000, StorageTest::repetitive);
        db.table("APP.LONGS", COLUMNS).with(Trait.BASIC_COMPRESSION).rows(2000, WrittenTest::row);
        MemoryBlocks blocks = write(db);
        for (String name : List.of("BASIC", "OLTP", "PERMUTED")) {
            assertSameLines(Rows.ofTable(blocks, name).lines(), lines(5000, StorageTest::repetitive, i -> true));
        }
        assertSameLines(Rows.ofTable(blocks, "LONGS").lines(), lines(2000));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void permutedColumnsOfOneTypeAndColumnsAddedSinceKeepTheirPlaces(int seed) {
        Database db = database(seed).guess(Guess.COMPRESSED_ROWS_HAVE_FOURTH_BYTE, seed % 4 < 2);
        LongFunction<Object[]> numbers = i -> new Object[] {i, 1 + i % 2, 10 + i % 70, 100, 1000 + i % 9};
        db.table("APP.T", "A NUMBER, B NUMBER, C NUMBER, D NUMBER, E NUMBER")
                .with(Trait.BASIC_COMPRESSION, Trait.PERMUTED_COLUMNS)
                .rows(3000, numbers);
        assertSameLines(Rows.ofTable(write(db), "T").lines(), lines(3000, numbers, i -> true));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void olderRowsGetTheDefaultThatAColumnWasAddedWith(int seed) {
        Database db = database(seed);
        Table table =
                db.table("APP.T", "ID NUMBER").with(Trait.MATERIALIZED_VIEW).row(1);
        table.addColumn("N NUMBER NOT NULL", 5).row(2, 6);
        table.addColumn("S VARCHAR2(9)", "none").row(3, 7, "own").row(4, 8, null);
        assertThat(Rows.ofTable(write(db), "T").lines())
                .containsExactlyInAnyOrder("1|5|none", "2|6|none", "3|7|own", "4|8|");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void prefixCompressedLeavesAreReadInEachOrderOfTheirFields(int seed) {
        Database db = database(seed);
        int[] runs = {1, 3, 40, 5000};
        List<LongFunction<Object[]>> rows = new ArrayList<>();
        for (int i = 0; i < 3 * runs.length; i++) {
            int run = runs[i % runs.length];
            boolean onlyKeys = i % 3 == 0;
            rows.add(n -> onlyKeys
                    ? new Object[] {"g" + (10_000 + n / run), n, 7}
                    : new Object[] {"g" + (10_000 + n / run), n, 7, n % 5 == 0 ? null : "note " + n});
            db.table("APP.T" + i, "GRP VARCHAR2(9), ID NUMBER, PART NUMBER" + (onlyKeys ? "" : ", NOTE VARCHAR2(20)"))
                    .indexOrganized("GRP", "ID", "PART")
                    .with(Trait.PREFIX_COMPRESSED)
                    .rows(700, rows.get(i));
        }
        db.table("APP.EMPTY", COLUMNS).indexOrganized("ID", "NAME").with(Trait.PREFIX_COMPRESSED);
        MemoryBlocks blocks = write(db);

        for (int i = 0; i < rows.size(); i++) {
            String name = "T" + i;
            // Where nearly every prefix has one entry, its number may be that of its first entry or of its last.
            if (runs[i % runs.length] == 1 && catchThrowable(() -> Rows.ofTable(blocks, name)) != null) {
                assertThat(Rows.refusal(blocks, name)).hasMessageContaining("more than one layout");
            } else {
                assertSameLines(Rows.ofTable(blocks, name).lines(), lines(700, rows.get(i), n -> true));
            }
        }
        assertThat(Rows.ofTable(blocks, "EMPTY").lines()).isEmpty();
    }
}
