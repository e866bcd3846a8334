package io.github.unrman.testdata.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.history.change.ArrayLayout;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Kdo;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.change.RowChange;
import io.github.unrman.testdata.history.undo.UndoBlock;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the simulator's changes with those in a log that Oracle 23ai wrote. */
class RealRedoTest {
    private static final RowFormat ROWS =
            new RowFormat(new BlockFormat(8192, ByteOrder.LITTLE_ENDIAN, true), 0, false, false);
    private static final Dialect DIALECT = new Dialect(ROWS, true, ArrayLayout.any(0), true, true, false);
    private static final int OBJECT = 72726;

    private static LogContents real() throws IOException {
        return LogContents.read(Corpus.path("real/redo/23ai-archived-log.dbf"), DIALECT);
    }

    @Test
    void oraclesOwnChangesRebuildItsRowAndItsUndoRemovesIt() throws IOException {
        List<LogContents.Step> record = real().records().stream()
                .map(LogContents.Entry::changes)
                .filter(changes -> changes.size() == 4
                        && DIALECT.wrap(changes.get(1).fields().get(1)).u32(0) == OBJECT)
                .findFirst()
                .orElseThrow();
        Bytes block = DIALECT.field(8192);
        Page.format(block, OBJECT, 0x06000008, 2, 1);

        new RowChange(DIALECT, record.get(2).fields()).apply(block);
        Piece row = new Page(block, ROWS).piece(0, 0);
        assertThat(row.cells()).isDeepEqualTo(Cells.row(List.of(1, "hello world")));
        assertThat(new ItlList(block).xid(1)).hasToString("10.12.572");

        List<byte[]> undo = record.get(1).fields();
        new RowChange(DIALECT, undo.subList(2, undo.size())).apply(block);
        assertThat(new Page(block, ROWS).holds(0, 0)).isFalse();
        assertThat(new ItlList(block).unused(1)).isTrue();
    }

    @Test
    void everyRealInsertIsWrittenWithTheSameLengthsAndPlaces() throws IOException {
        List<LogContents.Step> inserts = real().changes()
                .filter(change -> change.operation().equals("11.2"))
                .toList();
        assertThat(inserts).hasSize(8);
        for (LogContents.Step insert : inserts) {
            Bytes kdo = DIALECT.wrap(insert.fields().get(1));
            byte[][] cells = insert.fields().stream()
                    .skip(2)
                    .map(cell -> cell.length == 0 ? null : cell)
                    .toArray(byte[][]::new);
            Piece piece = new Piece(kdo.u8(16), 0, kdo.u8(19), 0, 0, cells);
            byte[] ours = new Kdo(DIALECT, kdo.u32(0), kdo.u32(4), kdo.u8(44), kdo.u8(12), kdo.u8(17), false)
                    .insert(kdo.u16(42), piece)
                    .get(0);
            assertThat(ours).hasSize(kdo.length());
            for (int at : new int[] {0, 1, 2, 3, 4, 10, 11, 12, 16, 17, 18, 40, 41, 42, 43, 44}) {
                assertThat(ours[at]).as("byte %d", at).isEqualTo(kdo.array()[at]);
            }
            assertThat(nulls(ours, cells.length)).isEqualTo(nulls(kdo.array(), cells.length));
        }
    }

    @Test
    void fixedFieldsHaveLengthsThatOracleWrote(@TempDir Path folder) throws IOException {
        LogContents real = real();
        List<LogContents> ours = new ArrayList<>();
        // One history may lack a rare form, such as a delete that cleans two ITL entries.
        for (int seed = 1; seed <= 4; seed++) {
            Path own = folder.resolve("seed" + seed);
            History history = new Scenario(seed)
                    .release(Release.V23AI)
                    .byteOrder(ByteOrder.LITTLE_ENDIAN)
                    .freelists(false)
                    .with(Activity.TRUNCATE)
                    .logsPerThread(1)
                    .run(own);
            ours.add(LogContents.read(history.writeLogs(own).get(0).path(), DIALECT));
        }
        for (String operation : List.of("5.2", "13.17", "13.18", "13.19", "13.21", "13.28", "22.5")) {
            assertThat(lengths(ours, operation)).as(operation).isNotEmpty().isSubsetOf(lengths(real, operation));
        }
        assertThat(lengths(ours, "4.1")).containsAll(lengths(real, "4.1"));
        assertThat(lengths(ours, "11.3")).containsAll(lengths(real, "11.3"));
        assertThat(lengths(ours, "5.4")).contains(List.of(20, 16, 4));
        assertThat(lengths(real, "5.4")).contains(List.of(20, 16, 4));
    }

    @Test
    void sequencesFollowOneRuleInOraclesLogAndInOurs(@TempDir Path folder) throws IOException {
        History history = new Scenario(2)
                .release(Release.V23AI)
                .byteOrder(ByteOrder.LITTLE_ENDIAN)
                .logsPerThread(1)
                .run(folder);
        for (LogContents log : List.of(
                real(), LogContents.read(history.writeLogs(folder).get(0).path(), DIALECT))) {
            Map<List<Integer>, List<Integer>> versions = new HashMap<>();
            int followed = 0;
            for (LogContents.Entry record :
                    log.records().stream().sorted(LogContents.ORDER).toList()) {
                for (LogContents.Step change : record.changes()) {
                    Bytes header = change.header();
                    int scnBase = (int) record.scn();
                    int sequence = header.u32(12) == scnBase ? header.u8(20) + 1 : 1;
                    List<Integer> before = versions.put(change.block(), List.of(scnBase, sequence));
                    if (before != null && header.u8(21) == 0) {
                        assertThat(List.of(header.u32(12), header.u8(20))).isEqualTo(before);
                        followed++;
                    }
                }
            }
            assertThat(followed).isGreaterThan(100);
        }
    }

    @Test
    void undoRecordsTakeTheRoomThatOracleLogged() throws IOException {
        Map<List<Integer>, Integer> roomAfter = new HashMap<>();
        int followed = 0;
        for (LogContents.Step change :
                real().changes().filter(step -> step.operation().equals("5.1")).toList()) {
            Bytes place = DIALECT.wrap(change.fields().get(0));
            int size = FieldList.encode(
                            DIALECT, change.fields().subList(1, change.fields().size()))
                    .length;
            assertThat(size).isEqualTo(place.u16(0));
            Integer room = roomAfter.remove(change.block());
            if (room != null) {
                assertThat(place.u16(2)).isEqualTo(room);
                followed++;
            }
            if (place.u8(18) == 1) {
                roomAfter.put(change.block(), UndoBlock.capacity(8192) - size - 2);
            }
        }
        assertThat(followed).isPositive();
    }

    private static BitSet nulls(byte[] kdo, int columns) {
        return BitSet.valueOf(kdo).get(45 * 8, 45 * 8 + columns);
    }

    private static Set<List<Integer>> lengths(LogContents log, String operation) {
        return lengths(List.of(log), operation);
    }

    private static Set<List<Integer>> lengths(List<LogContents> logs, String operation) {
        return logs.stream()
                .flatMap(LogContents::changes)
                .filter(change -> change.operation().equals(operation))
                .map(LogContents.Step::lengths)
                .collect(Collectors.toSet());
    }
}
