package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SalvageTest extends WrittenTest {
    private static final int ROWS = 6000;

    private Database db;
    private Table table;

    private MemoryBlocks writeTable(int seed) {
        db = database(seed);
        var tablespace = db.tablespace("DATA").uniformExtents(8);
        table = db.table("APP.T", COLUMNS)
                .in(seed % 2 == 0 ? tablespace : tablespace.freelists())
                .litter(Litter.GAPS)
                .rows(ROWS, WrittenTest::row);
        return write(db);
    }

    private static io.github.unrman.decoder.Database open(BlockSource blocks) {
        return io.github.unrman.decoder.Database.open(blocks, Rows.SALVAGE);
    }

    private static void erase(MemoryBlocks blocks, WrittenBlock block) {
        blocks.erase(block.file().number(), block.number());
    }

    @Test
    void damagedAndMissingBlocksCostOnlyTheirOwnRows() {
        MemoryBlocks blocks = writeTable(0);
        WrittenSegment segment = written.segment(table);
        WrittenBlock damaged = segment.blockOf(1000);
        WrittenBlock missing = segment.blockOf(4000);
        blocks.damage(damaged.file().number(), damaged.number());
        erase(blocks, missing);
        Rows rows = Rows.ofTable(blocks, Rows.SALVAGE, "T");
        assertSameLines(
                rows.lines(),
                lines(ROWS, WrittenTest::row, i -> !Set.of(damaged, missing).contains(segment.blockOf(i))));
        assertThat(rows.report().lostBlocks())
                .extracting(BlockRange::first)
                .containsExactly((long) damaged.number(), (long) missing.number());
        assertThat(Rows.containers(blocks).get(0).tablesAt(rows.report().lostBlocks()))
                .extracting(TableName::name)
                .containsExactly("T");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withoutItsHeaderATablePassesNoStaleRowOffAsCurrent(int seed) {
        MemoryBlocks blocks = writeTable(seed);
        erase(blocks, written.segment(table).header());
        assertThat(Rows.refusal(blocks, "T"))
                .hasMessageContaining("the segment header")
                .hasMessageContaining("OpenOptions.salvage");
        Rows rows = Rows.ofTable(blocks, Rows.SALVAGE, "T");
        if (seed % 2 == 0) {
            assertSameLines(rows.lines(), lines(ROWS));
            assertThat(rows.report().rowsInDoubt()).isZero();
        } else {
            // Without bitmaps only the lost mark tells a stale block, so no row may pass for current.
            assertThat(new HashSet<>(rows.lines())).isEqualTo(new HashSet<>(lines(ROWS)));
            assertThat(rows.report().rowsInDoubt()).isEqualTo(rows.report().rows());
        }
        assertThat(rows.report().losses()).isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void withEveryFileHeaderGoneBootstrapIsFoundByScanning(int seed) {
        MemoryBlocks blocks = writeTable(seed);
        erase(blocks, written.dictionary(db.root(), "obj$").header());
        erase(blocks, written.dictionary(db.root(), "bootstrap$").header());
        blocks.datafiles().forEach(file -> blocks.loseStart(file.number(), 4));
        assertSameLines(Rows.ofTable(blocks, Rows.SALVAGE, "T").lines(), lines(ROWS));
    }

    @Test
    void anOlderBackupLendsItsDictionary() {
        MemoryBlocks older = writeTable(0);
        table.rows(100, i -> row(ROWS + i));
        var repaired = open(write(db).without(1)).borrowing(older);
        Rows rows = Rows.read(repaired, Rows.define(repaired.containers().get(0), "T"));
        assertSameLines(rows.lines(), lines(ROWS + 100));
        assertThat(rows.report().exact()).isFalse();
    }

    @Test
    void aPurgedTableIsListedAndReadOnlyOnRequest() {
        writeTable(0);
        long id = written.segment(table).dataObjectId();
        db.root().purge(table);
        MemoryBlocks blocks = write(db);
        assertThat(open(blocks).segments(file -> true))
                .filteredOn(segment -> segment.objectId() == id)
                .singleElement()
                .satisfies(segment -> {
                    assertThat(segment.live()).isFalse();
                    assertThat(segment.rows()).isEqualTo(ROWS);
                });
        assertThatThrownBy(() -> Rows.ofObject(blocks, ReadOptions.DEFAULT, id, COLUMNS))
                .hasMessageContaining("OpenOptions.salvage");
        assertSameLines(Rows.ofObject(blocks, Rows.SALVAGE, id, COLUMNS).lines(), lines(ROWS));
    }

    @Test
    void aTruncatedTablesOldBlocksAreFoundUnderTheOldId() {
        writeTable(0);
        long id = written.segment(table).dataObjectId();
        table.truncate();
        MemoryBlocks blocks = write(db);
        assertThat(Rows.ofTable(blocks, Rows.SALVAGE, "T").lines()).isEmpty();
        assertThatThrownBy(() -> Rows.ofObject(blocks, ReadOptions.DEFAULT, id, COLUMNS))
                .hasMessageContaining("no segment header");
        assertThat(Rows.ofObject(blocks, Rows.SALVAGE, id, COLUMNS).lines())
                .hasSizeGreaterThan(ROWS * 9 / 10)
                .isSubsetOf(lines(ROWS));
    }

    @Test
    void deletedRowsComeInPlaceOfLiveOnes() {
        db = database(0);
        db.table("APP.T", COLUMNS)
                .litter(Litter.NONE)
                .rows(500, WrittenTest::row)
                .chained(i -> i % 20 == 0)
                .deleted(i -> i % 4 == 0);
        assertSameLines(
                Rows.ofTable(write(db), Rows.DELETED, "T").lines(), lines(500, WrittenTest::row, i -> i % 4 == 0));
    }

    @Test
    void aTableInTheRecycleBinKnowsItsOriginalName() {
        db = database(0);
        db.table("APP.T", COLUMNS).with(Trait.IN_RECYCLE_BIN).rows(5, WrittenTest::row);
        MemoryBlocks blocks = write(db);
        TableName name = Rows.containers(blocks).get(0).names().stream()
                .filter(each -> each.owner().equals("APP"))
                .findFirst()
                .orElseThrow();
        assertThat(name.dropped().originalName()).isEqualTo("T");
        assertSameLines(Rows.ofTable(blocks, name.name()).lines(), lines(5));
    }

    @Test
    void columnsAreGuessedFromDeletedRowsToo() {
        Database db = database(1);
        Table emptied = db.table("APP.EMPTIED", COLUMNS)
                .rows(20, i -> new Object[] {i, "name", 1})
                .deleted(i -> true);
        Table mixed = db.table("APP.MIXED", COLUMNS)
                .litter(Litter.NONE)
                .row(1, "ab")
                .row(200, "abcdef", 3)
                .deleted(i -> i == 1);
        Map<Long, SegmentSummary> found =
                io.github.unrman.decoder.Database.open(write(db), ReadOptions.DEFAULT).segments(file -> true).stream()
                        .collect(Collectors.toMap(SegmentSummary::objectId, each -> each));

        SegmentSummary none = found.get((long) written.segment(emptied).dataObjectId());
        assertThat(none.rows()).isZero();
        assertThat(none.columns())
                .extracting(column -> column.type().toString())
                .containsExactly("NUMBER(2)", "VARCHAR2(4)", "NUMBER(1)");
        SegmentSummary one = found.get((long) written.segment(mixed).dataObjectId());
        assertThat(one.rows()).isOne();
        assertThat(one.columns())
                .extracting(column -> column.type().toString())
                .containsExactly("NUMBER(3)", "VARCHAR2(6)", "NUMBER(1)");
    }
}
