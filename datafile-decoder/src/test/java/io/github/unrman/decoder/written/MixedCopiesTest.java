package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Partition;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every mix of blocks from before and after a statement that has not stored its time in obj$ yet. There is no undo. */
class MixedCopiesTest extends WrittenTest {
    private static final int ROWS = 300;

    private final Database db = database(1).open().withoutUndo();

    @ParameterizedTest
    @ValueSource(strings = {"truncate", "move", "truncate partition", "move partition", "split partition"})
    void theRowsAreThoseOfTheReportedScnOrAreRefused(String statement) {
        // The first dictionary rows are migrated, and the writer does not lock a changed row's head as Oracle does.
        IntStream.range(0, 4).forEach(i -> db.table("APP.OTHER" + i, COLUMNS).deferred());
        Table table = db.table("APP.T", COLUMNS);
        boolean partitioned = statement.endsWith("partition");
        Partition part = partitioned ? table.partition("P1") : null;
        (part != null ? part : table).rows(ROWS, WrittenTest::row);
        write(db);
        WrittenDatabase before = written;
        (part != null ? part : table).truncate();
        int kept = statement.startsWith("truncate") ? 0 : ROWS;
        if (statement.startsWith("split")) {
            part.rows(100, WrittenTest::row);
            table.partition("P2").rows(ROWS - 100, i -> row(i + 100));
        } else {
            (part != null ? part : table).rows(kept, WrittenTest::row);
        }
        write(db);
        WrittenSegment segment = written.segment(part != null ? part : table);
        List<List<WrittenBlock>> groups = List.of(
                written.dictionary(db.root(), "obj$").blocks(),
                written.dictionary(db.root(), partitioned ? "tabpart$" : "tab$").blocks(),
                // Its two bitmaps come first.
                IntStream.of(2, 1, 0)
                        .mapToObj(back -> new WrittenBlock(
                                segment.header().file(), segment.header().number() - back))
                        .toList(),
                segment.blocks());

        int exported = 0;
        for (int lateFiles = 0; lateFiles < 4; lateFiles++) {
            for (int lateGroups = 0; lateGroups < 1 << groups.size(); lateGroups++) {
                try {
                    Rows rows = Rows.ofTable(mix(before, lateFiles, groups, lateGroups), "T");
                    boolean early = rows.report().checkpoint().scn()
                            == before.checkpoint().scn();
                    assertThat(rows.lines())
                            .as("late files %d, late blocks %d", lateFiles, lateGroups)
                            .hasSize(early ? ROWS : kept)
                            .hasSameElementsAs(lines(early ? ROWS : kept));
                    exported++;
                } catch (Refusal e) {
                    assertThat(e.kind()).isIn(Refusal.Kind.UNSETTLED, Refusal.Kind.INPUT);
                }
            }
        }
        assertThat(exported).isGreaterThan(16);
    }

    /** With its last column always NULL, the old rows are as wide as the new definition. */
    @Test
    void aColumnThatWasStillBeingDroppedDoesNotShiftTheOthers() {
        LocalDateTime stamped = LocalDateTime.of(2018, 3, 12, 9, 30, 5);
        Database old = database(1).open().checkpoint(5_000_000, stamped.plusMinutes(10));
        old.table("APP.T", "ID NUMBER, GONE VARCHAR2(9), LAST VARCHAR2(9)")
                .partition("P1")
                .row(1, "secret", null);
        write(old);
        WrittenDatabase before = written;
        Database altered = database(1).open().checkpoint(5_100_000, stamped.plusMinutes(20));
        altered.table("APP.T", "ID NUMBER, LAST VARCHAR2(9)").partition("P1").row(1, null);
        // The writer gives every object one time, so another's row must make the block of obj$ newer.
        altered.table("APP.U", "ID NUMBER").deferred();
        assertThat(Rows.ofTable(write(altered), "T").lines()).containsExactly("1|");

        assertThatThrownBy(() -> Rows.ofTable(mix(before, 1, List.of(), 0), "T").lines())
                .hasMessageContaining("may have ended after that moment");
    }

    private MemoryBlocks mix(WrittenDatabase before, int lateFiles, List<List<WrittenBlock>> groups, int lateGroups) {
        List<Path> paths = new ArrayList<>();
        for (int file = 0; file < before.paths().size(); file++) {
            paths.add(((lateFiles >> file & 1) == 0 ? before : written).paths().get(file));
        }
        MemoryBlocks blocks = MemoryBlocks.of(paths);
        for (int group = 0; group < groups.size(); group++) {
            for (WrittenBlock late : (lateGroups >> group & 1) == 0 ? List.<WrittenBlock>of() : groups.get(group)) {
                blocks.edit(
                        late.file().number(),
                        late.number(),
                        block -> block.put(0, late.read().array()));
            }
        }
        return blocks;
    }
}
