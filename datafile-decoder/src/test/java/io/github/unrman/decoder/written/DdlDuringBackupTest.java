package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Partition;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.WrittenBlock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Backups in which some blocks were copied before a statement and others after it, with no undo to take it back. */
class DdlDuringBackupTest extends WrittenTest {
    private static final int FIRST = 91_001;

    private final Database db = database(1).open().withoutUndo();
    private final Table table = db.table("APP.T", COLUMNS);
    private final Partition first = table.partition("P1").objectId(FIRST).rows(5, WrittenTest::row);
    private final Table staging = db.table("APP.STAGING", COLUMNS).row(row(99));

    /** The present state, except for some blocks from after a change. */
    private MemoryBlocks copiedAround(Runnable change, Function<WrittenDatabase, List<WrittenSegment>> late)
            throws IOException {
        write(db);
        WrittenDatabase before = written;
        change.run();
        write(db);
        for (WrittenSegment segment : late.apply(written)) {
            for (WrittenBlock block : Stream.concat(Stream.of(segment.header()), segment.blocks().stream())
                    .toList()) {
                Path copy = before.folder().resolve(block.file().path().getFileName());
                byte[] bytes = Files.readAllBytes(copy);
                System.arraycopy(block.read().array(), 0, bytes, 8192 * block.number(), 8192);
                Files.write(copy, bytes);
            }
        }
        return MemoryBlocks.of(before.paths());
    }

    private WrittenSegment partitionList(WrittenDatabase state) {
        return state.dictionary(db.root(), "tabpart$");
    }

    private static void assertUnsettled(MemoryBlocks blocks, String cause) {
        Refusal refusal = Rows.refusal(blocks, "T");
        assertThat(refusal).hasMessageContaining(cause);
        assertThat(refusal.kind()).isEqualTo(Refusal.Kind.UNSETTLED);
    }

    @Test
    void aNewerHeaderDoesNotConfirmATruncatedPartition() throws IOException {
        assertUnsettled(
                copiedAround(first::truncate, after -> List.of(partitionList(after), after.segment(first))),
                "truncated");
    }

    @Test
    void anOlderHeaderDoesNotConfirmAnExchangedPartition() throws IOException {
        Runnable exchange = () -> db.root()
                .amend(
                        "tabpart$",
                        Map.of("obj#", FIRST),
                        Map.of(
                                "dataobj#",
                                written.segment(staging).dataObjectId(),
                                "block#",
                                written.segment(staging).header().number()));
        assertUnsettled(copiedAround(exchange, after -> List.of(partitionList(after))), "exchanged");
    }

    @Test
    void aDroppedPartitionIsNoticedThoughBothListsAgree() throws IOException {
        // So many that the table's own obj$ row is in another block, which is copied first.
        IntStream.range(2, 200).forEach(i -> table.partition("P" + i).deferred());

        Runnable drop = () -> {
            db.root().amend("tabpart$", Map.of("obj#", FIRST), Map.of("bo#", 1));
            db.root().amend("obj$", Map.of("obj#", FIRST), Map.of("type#", 10));
        };
        assertUnsettled(
                copiedAround(drop, after -> List.of(partitionList(after), after.dictionary(db.root(), "obj$"))),
                "no longer shows");
    }

    @Test
    void aPartitionThatOnlyOneListHasYetIsUnsettledAndNoDamage() throws IOException {
        assertUnsettled(
                copiedAround(() -> table.partition("P2").deferred(), after -> List.of(partitionList(after))),
                "disagree");
    }

    @Test
    void statisticsOnAPartitionStandInNoExportsWay() throws IOException {
        Runnable gather = () -> db.root().amend("tabpart$", Map.of("obj#", FIRST), Map.of("rowcnt", 5));
        assertSameLines(
                Rows.ofTable(copiedAround(gather, after -> List.of(partitionList(after))), "T")
                        .lines(),
                lines(5));
    }
}
