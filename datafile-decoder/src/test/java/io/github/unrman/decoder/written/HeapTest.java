package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Cluster;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Guess;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HeapTest extends WrittenTest {
    @ParameterizedTest
    @CsvSource({"2048,0", "2048,1", "2048,2", "2048,3", "4096,4", "8192,5", "8192,6", "16384,7", "32768,8", "32768,11"})
    void everyKindOfSegmentGivesItsRowsAndNoLitter(int blockSize, int seed) {
        Database db = database(seed);
        Tablespace tablespace = db.tablespace("DATA").blockSize(blockSize).uniformExtents(4);
        if (seed % 2 == 1) {
            tablespace.freelists();
        }
        if (seed % 4 < 2) {
            tablespace.addFile().addFile();
        } else {
            tablespace.bigfile();
        }
        Table table = db.table("APP.T", COLUMNS)
                .in(tablespace)
                .litter(Litter.GAPS)
                .rows(15_000, WrittenTest::row)
                .migrated(i -> i % 17 == 0)
                .chained(i -> i % 19 == 1)
                .deleted(i -> i % 23 == 2);
        MemoryBlocks blocks = write(db);
        List<String> expected = lines(15_000, WrittenTest::row, i -> i % 23 != 2);
        Rows rows = Rows.ofTable(blocks, "T");
        assertSameLines(rows.lines(), expected);
        assertThat(rows.report().exact()).isTrue();
        assertThat(rows.rowIds().get(rows.lines().indexOf(expected.get(0))))
                .isEqualTo(written.segment(table).rowId(0));
        long id = written.segment(table).dataObjectId();
        assertSameLines(Rows.ofObject(blocks, ReadOptions.DEFAULT, id, COLUMNS).lines(), expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void mapBlocksAreFollowedWhereverTheirPointerAndEntriesAre(int seed) {
        Database db = database(seed);
        Tablespace small = db.tablespace("DATA").blockSize(2048).uniformExtents(4);
        LongFunction<Object[]> large = i -> new Object[] {i, "x".repeat(1000), 1};
        Table table = db.table("APP.T", COLUMNS)
                .in(seed % 3 == 2 ? small.freelists() : small)
                .rows(1500, large);
        MemoryBlocks blocks = write(db);
        WrittenBlock header = written.segment(table).header();
        SegmentHeader read = SegmentHeader.read(blocks.raw(header.file().number(), header.number()));

        assertThat(read.extentCount()).isGreaterThan(3L * read.map().extents().size());
        assertSameLines(Rows.ofTable(blocks, "T").lines(), lines(1500, large, i -> true));
        blocks.edit(header.file().number(), header.number(), block -> block.putInt(SegmentHeader.BLOCK_COUNT, 7));
        assertThat(Rows.refusal(blocks, "T")).hasMessageContaining("do not add up");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rowsOfMoreThan255ColumnsAndLongValuesAreWhole(int seed) {
        Database db = database(seed);
        LongFunction<Object[]> wide = i -> LongStream.range(0, 700)
                .mapToObj(c -> (c + i) % 9 == 0 || c > 690 - 40 * i ? null : c * i)
                .toArray();
        db.table(
                        "APP.WIDE",
                        IntStream.range(0, 700)
                                .mapToObj(c -> "C" + c + " NUMBER")
                                .collect(Collectors.joining(",")))
                .rows(18, wide);
        LongFunction<Object[]> longRow = i -> new Object[] {i, "abcdefg".repeat(1 + 3000 * (int) i), "z" + i};
        db.table("APP.NOTES", "ID NUMBER, TEXT LONG, AFTER VARCHAR2(9)").rows(5, longRow);
        MemoryBlocks blocks = write(db);
        assertSameLines(Rows.ofTable(blocks, "WIDE").lines(), lines(18, wide, i -> true));
        assertSameLines(Rows.ofTable(blocks, "NOTES").lines(), lines(5, longRow, i -> true));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void tablesOfOneClusterStayApart(int seed) {
        Database db = database(seed).guess(Guess.EVERY_PIECE_IS_MEMBER, seed % 4 < 2);
        Cluster cluster = db.cluster("APP.C", "K NUMBER(10)");
        LongFunction<Object[]> child = i -> new Object[] {"child " + i + "y".repeat(30), i / 4, i};
        db.table("APP.PARENT", COLUMNS)
                .inCluster(cluster, "ID")
                .rows(300, WrittenTest::row)
                .migrated(i -> i % 9 == 0);
        db.table("APP.CHILD", "S VARCHAR2(99), P NUMBER(10), N NUMBER")
                .inCluster(cluster, "P")
                .rows(1200, child)
                .migrated(i -> i % 2 == 0 && i % 7 < 2)
                .chained(i -> i % 31 == 0 || i % 7 == 1);
        MemoryBlocks blocks = write(db);
        assertSameLines(Rows.ofTable(blocks, "PARENT").lines(), lines(300));
        assertSameLines(Rows.ofTable(blocks, "CHILD").lines(), lines(1200, child, i -> true));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rowDependenciesAreSteppedOver(int seed) {
        Database db = database(seed);
        db.table("APP.T", COLUMNS)
                .with(Trait.ROW_DEPENDENCIES)
                .rows(3000, WrittenTest::row)
                .migrated(i -> i % 50 == 0)
                .chained(i -> i % 70 == 1);
        assertSameLines(Rows.ofTable(write(db), "T").lines(), lines(3000));
    }

    @Test
    void lockedRowsAndNewerBlocksAreCountedAndRefused() {
        Database db = database(1);
        db.table("APP.LOCKED", COLUMNS).rows(500, WrittenTest::row).locked(i -> i < 3);
        db.table("APP.NEWER", COLUMNS).rows(500, WrittenTest::row).newerThanCheckpoint(i -> i == 0);
        MemoryBlocks blocks = write(db);
        assertThat(Rows.refusal(blocks, "LOCKED"))
                .hasMessageContaining("APP.LOCKED")
                .hasMessageContaining("3 row pieces");
        assertThat(Rows.refusal(blocks, "NEWER")).hasMessageContaining("1 block newer");
        assertThat(Rows.refusal(blocks, "NEWER").kind()).isEqualTo(Refusal.Kind.UNSETTLED);
        Rows asStored = Rows.ofTable(blocks, Rows.AS_STORED, "LOCKED");
        assertSameLines(asStored.lines(), lines(500));
        assertThat(asStored.report().rowsInDoubt()).isEqualTo(3);
        assertThat(asStored.report().losses()).isEmpty();
    }

    @Test
    void aChainThatLeadsBackToItselfIsRefused() {
        Database db = database(0);
        Table table = db.table("APP.T", COLUMNS)
                .litter(Litter.NONE)
                .row(1, "x".repeat(900), 2)
                .chained(i -> true);
        MemoryBlocks blocks = write(db);
        int loops = 0;
        for (WrittenBlock stored : written.segment(table).blocks()) {
            int file = stored.file().number();
            int[] pieces = DataHeader.read(blocks.raw(file, stored.number())).pieceOffsets()[0];
            for (int slot = 0; slot < pieces.length; slot++) {
                int piece = pieces[slot];
                short own = (short) slot;
                if (piece >= 0 && blocks.raw(file, stored.number()).u8(piece) == 0x03) {
                    loops++;
                    blocks.edit(
                            file,
                            stored.number(),
                            block -> block.duplicate()
                                    .putInt(piece + 3, stored.address())
                                    .putShort(piece + 7, own));
                }
            }
        }
        assertThat(loops).isPositive();
        assertThat(Rows.refusal(blocks, "T").kind()).isEqualTo(Refusal.Kind.INPUT);
    }

    @Test
    void aFreeListHeaderThatPassedAnOldBlockDuringTheBackupDoesNotVouchForIt() {
        Database db = database(0);
        Tablespace freelists = db.tablespace("DATA").freelists();
        Table grown = db.table("APP.GROWN", COLUMNS).in(freelists).rows(200, WrittenTest::row);
        Table busy = db.table("APP.BUSY", COLUMNS).in(freelists).rows(200, WrittenTest::row);
        MemoryBlocks blocks = write(db);
        long checkpoint = written.checkpoint().scn();
        // The writer has left a block with a copy of the first row just above the mark.
        int mark = SegmentHeader.HIGH_MARK;
        touch(
                blocks,
                written.segment(grown).header(),
                checkpoint + 5,
                block -> block.putInt(mark + 4, block.getInt(mark + 4) + 1)
                        .putInt(mark + 12, block.getInt(mark + 12) + 1));
        touch(blocks, written.segment(busy).header(), checkpoint + 5, block -> {});
        touch(blocks, written.segment(busy).blockOf(199), checkpoint + 5, block -> {});

        assertThat(Rows.ofTable(blocks, Rows.AS_STORED, "GROWN").lines()).hasSize(201);
        assertThat(Rows.refusal(blocks, "GROWN")).hasMessageContaining("copied before the segment took it into use");
        assertSameLines(Rows.ofTable(blocks, "BUSY").lines(), lines(200));
    }

    private static void touch(MemoryBlocks blocks, WrittenBlock stored, long scn, Consumer<ByteBuffer> change) {
        blocks.edit(
                stored.file().number(),
                stored.number(),
                block -> change.accept(block.putInt(CacheHeader.SCN_BASE, (int) scn)));
    }
}
