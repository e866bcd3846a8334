package io.github.unrman.testdata.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.change.Xid;
import io.github.unrman.testdata.history.log.ArchivedLog;
import io.github.unrman.testdata.history.undo.UndoRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RedoTest {
    @TempDir
    Path folder;

    static LongStream seeds() {
        return LongStream.range(100, 100 + Long.getLong("unrman.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aBusyCopyAndTheLogsGiveTheLastStateOfEveryDataBlock(long seed) throws IOException {
        History history = new Scenario(seed)
                .threads(1 + (int) (seed % 2))
                .with(Activity.TRUNCATE)
                .run(folder);
        Copy copy = history.busyCopy(history.scnAt(0.1), history.scnAt(0.6)).writeTo(folder.resolve("copy"));
        List<LogContents.Entry> records = new ArrayList<>(records(history, 0));
        records.sort(LogContents.ORDER);
        Replay replay = new Replay(history, copy);
        records.forEach(replay::apply);

        assertThat(replay.recovered()).hasSizeGreaterThan(5);
        RowFormat format = history.server.dialect.rows();
        replay.recovered().forEach((block, bytes) -> {
            // A block of a truncated table may have become a bitmap since.
            if (block.bytes().u8(0) == BlockType.DATA) {
                assertThat(contents(new Page(bytes, format)))
                        .as("%s", history)
                        .isEqualTo(contents(new Page(block.bytes(), format)));
            }
        });
    }

    @Test
    void theLogsHoldEveryKindOfIndexChange() throws IOException {
        History history = new Scenario(4)
                .steps(900)
                .blockSizes(2048, 2048)
                .with(Activity.INDEX_ORGANIZED, Activity.LOBS, Activity.LONG_LOBS)
                .without(Activity.DIRECT_LOADS)
                .run(folder);
        assertThat(new LogContents(records(history, 0))
                        .changes()
                        .map(LogContents.Step::operation)
                        .distinct())
                .contains(
                        "10.2", "10.3", "10.4", "10.5", "10.8", "10.11", "10.12", "10.18", "10.30", "10.35", "19.1",
                        "26.6");
    }

    @Test
    void theLogsHoldEveryKindOfChange() throws IOException {
        History history = new Scenario(4)
                .blockSizes(8192, 2048)
                .freelists(false)
                .steps(900)
                .with(EnumSet.range(Activity.INSERTS, Activity.UNKNOWN_OPERATION)
                        .toArray(Activity[]::new))
                .run(folder);
        LogContents log = new LogContents(records(history, 0));
        Dialect dialect = history.server.dialect;
        List<List<byte[]>> undo = log.changes()
                .filter(change -> change.operation().equals("5.1"))
                .map(LogContents.Step::fields)
                .toList();

        assertThat(log.changes().map(LogContents.Step::operation).distinct())
                .contains(
                        "4.1", "5.2", "5.4", "5.6", "5.11", "11.2", "11.3", "11.4", "11.5", "11.6", "11.8", "11.11",
                        "11.12")
                .contains("11.22", "13.17", "13.18", "13.19", "13.21", "13.22", "13.28", "14.4", "19.1", "19.2");
        assertThat(undo.stream()
                        .map(fields -> dialect.wrap(fields.get(1)).u16(20) & 0x107)
                        .distinct())
                .contains(
                        0,
                        UndoRecord.HEAD,
                        UndoRecord.HEAD | UndoRecord.CUT,
                        UndoRecord.MIDDLE | UndoRecord.CUT,
                        UndoRecord.TAIL);
        List<List<byte[]>> rows = log.changes()
                .filter(change -> change.operation().startsWith("11."))
                .map(LogContents.Step::fields)
                .toList();
        assertThat(rows.stream().map(fields -> (int) fields.get(0)[0]).distinct())
                .contains(1, 2, 3, 4, 0x11, 0x12);
        assertThat(rows).as("updates in row format").anyMatch(fields -> fields.get(1)[11] < 0);
        assertThat(log.records().stream().map(LogContents.Entry::scn).toList())
                .as("batches to sort")
                .isNotEqualTo(log.records().stream()
                        .map(LogContents.Entry::scn)
                        .sorted()
                        .toList());
        assertThat(log.changes()
                        .filter(change -> change.operation().equals("5.1")
                                && change.header().u8(21) == 1)
                        .map(LogContents.Step::block)
                        .toList())
                .as("undo blocks that are reused")
                .matches(blocks -> Set.copyOf(blocks).size() < blocks.size());
        assertThat(history.obstacleScn()).isPresent();
    }

    @Test
    void eachCommitOfTheModelIsInTheLogsAmongTheOtherWork() throws IOException {
        History history = new Scenario(5).threads(2).steps(100).run(folder);
        long otherBytes = 4 << 20;
        Map<Xid, Long> commits = new HashMap<>();
        int containerId = history.server.home.instances.get(0).journal().containerId();
        for (LogContents.Entry record : records(history, otherBytes)) {
            LogContents.Step change = record.changes().stream()
                    .filter(each -> each.operation().equals("5.4"))
                    .findFirst()
                    .orElse(record.changes().get(0));
            Bytes field = history.server.dialect.wrap(change.fields().get(0));
            if (change.operation().equals("5.4")
                    && (field.u8(16) & 4) == 0
                    && (containerId == 0 || record.containerUid() != 1)) {
                commits.put(new Xid((change.header().u16(2) - 15) / 2, field.u16(0), field.u32(4)), record.scn());
            }
        }
        assertThat(history.orders().changes())
                .isNotEmpty()
                .allMatch(change -> commits.get(change.xid()) == change.commitScn());
        assertThat(commits.keySet().stream().filter(xid -> xid.segment() == 99).count())
                .isBetween(otherBytes / 7000, otherBytes / 3000);
    }

    private List<LogContents.Entry> records(History history, long otherBytes) throws IOException {
        List<LogContents.Entry> records = new ArrayList<>();
        for (ArchivedLog log : history.writeLogs(folder.resolve("logs"), otherBytes)) {
            List<LogContents.Entry> own =
                    LogContents.read(log.path(), history.server.dialect).records();
            assertThat(own).allMatch(record -> record.scn() >= log.firstScn() && record.scn() < log.nextScn());
            records.addAll(own);
        }
        return records;
    }

    private static List<String> contents(Page page) {
        List<String> contents = new ArrayList<>();
        for (int itl = 1; itl <= page.itls().count(); itl++) {
            contents.add(page.itls().xid(itl) + " " + page.itls().uba(itl));
        }
        for (int table = 0; table < 18; table++) {
            for (int slot = 0; slot < page.slots(table); slot++) {
                Piece piece = page.holds(table, slot) ? page.piece(table, slot) : null;
                contents.add(
                        piece == null
                                ? "none"
                                : List.of(piece.flags(), piece.lock(), piece.next(), Arrays.deepHashCode(piece.cells()))
                                        .toString());
            }
        }
        return contents;
    }
}
