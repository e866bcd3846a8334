package io.github.unrman.redo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.unrman.block.Block;
import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.redo.SessionInfo;
import io.github.unrman.block.redo.UndoAddition;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.block.undo.Supplement;
import io.github.unrman.block.undo.UndoRecord;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.survey.DeclaredTable;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.change.TableLife;
import io.github.unrman.redo.index.BlockChanges;
import io.github.unrman.redo.index.IndexKeys;
import io.github.unrman.redo.index.IndexScope;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.log.FoundLogs;
import io.github.unrman.redo.log.LogCatalog;
import io.github.unrman.redo.log.RecordReader;
import io.github.unrman.redo.log.RedoLog;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The archived log that Oracle 23ai wrote, against LogMiner's answer. */
class RealLogTest {
    private static final int OBJECT = 72726;
    private static final long INSERT_SCN = 2_267_707;

    private static final List<DeclaredColumn> COLUMNS = ColumnList.parse("ID NUMBER(10), NAME VARCHAR2(50)");

    static byte[] bytes() {
        return Corpus.bytes("real/redo/23ai-archived-log.dbf");
    }

    static LogCatalog catalog(byte[]... copies) {
        List<RedoLog> logs = Arrays.stream(copies)
                .map(copy -> RedoLog.open(new MemorySource("real.dbf", copy), false))
                .toList();
        return LogCatalog.of(FoundLogs.of(logs), logs);
    }

    @Test
    void theLoginsOfTransactionsAreRead() throws IOException {
        Set<String> users = new TreeSet<>();
        RecordReader.pass(
                catalog(Files.readAllBytes(Corpus.path("real/redo/23ai-archived-log.dbf")))
                        .logs()
                        .get(0),
                (record, offset) -> {
                    while (record.next()) {
                        Optional.ofNullable(SessionInfo.loginUser(record)).ifPresent(users::add);
                    }
                });
        assertThat(users).containsExactly("OLR_TEST");
    }

    @Test
    void everyRecordParses() {
        Map<String, Integer> counts = new TreeMap<>();
        RecordReader.pass(catalog(bytes()).logs().get(0), (record, offset) -> {
            counts.merge("records", 1, Integer::sum);
            while (record.next()) {
                List<Block> fields = record.fields();
                if (record.operation() == Operation.ADD_UNDO) {
                    UndoRecord undo = new UndoAddition(fields).record();
                    assertThat(Fields.write(undo.fields()).size())
                            .as("the size that Oracle logged")
                            .isEqualTo(fields.get(0).u16(0));
                    counts.merge("undo", 1, Integer::sum);
                    if (undo.isRowChange()) {
                        assertThat(undo.rowChange().operation())
                                .isIn(RowChange.INSERT, RowChange.DELETE, RowChange.UPDATE);
                        counts.merge("row undo", 1, Integer::sum);
                        Supplement more = Supplement.of(undo.rowChange());
                        counts.merge("first pieces", more != null && more.isFirst() ? 1 : 0, Integer::sum);
                    }
                } else if (Operation.layer(record.operation()) == Operation.ROW_LAYER) {
                    assertThat(RowChange.ofRedo(fields).rdba()).isEqualTo(record.rdba());
                    counts.merge("row redo", 1, Integer::sum);
                }
            }
        });
        assertThat(counts)
                .isEqualTo(Map.of("records", 1154, "undo", 51, "row undo", 22, "first pieces", 22, "row redo", 22));
    }

    @Test
    void eachChangeNamesTheVersionThatTheLastOneLeft() {
        Map<Long, Long> versions = new HashMap<>();
        int[] exactAndAfterCommit = new int[2];
        RecordReader.pass(catalog(bytes()).logs().get(0), (record, offset) -> {
            while (record.next()) {
                Long last = record.isMarker()
                        ? null
                        : versions.put(IndexKeys.block(record.file(), record.rdba()), record.versionAfter());
                if (last != null && record.followsCommit()) {
                    assertThat(record.versionBefore()).isGreaterThan(last);
                    exactAndAfterCommit[1]++;
                } else if (last != null) {
                    assertThat(record.versionBefore()).isEqualTo(last);
                    exactAndAfterCommit[0]++;
                }
            }
        });
        assertThat(exactAndAfterCommit).containsExactly(144, 19);
    }

    @Test
    void aDataBlocksChangesAreFoundByItsObject() {
        record Change(int object, long version) {}
        Map<Long, List<Change>> byBlock = new TreeMap<>();
        List<RedoLog> logs = catalog(bytes()).logs();
        RecordReader.pass(logs.get(0), (record, offset) -> {
            while (record.next()) {
                if (record.blockClass() == RedoRecord.DATA_CLASS && !record.isMarker()) {
                    byBlock.computeIfAbsent(IndexKeys.block(record.file(), record.rdba()), key -> new ArrayList<>())
                            .add(new Change(record.dataObjectId(), record.versionAfter()));
                }
            }
        });
        assertThat(byBlock.values().stream()
                        .map(changes -> changes.get(0).object())
                        .distinct())
                .as("more objects than get a pass of their own")
                .hasSizeGreaterThan(10)
                .doesNotContain(0, -1);
        try (RedoIndex index = new RedoIndex(logs, new IndexScope(new BitSet(), 0, false), 1)) {
            byBlock.forEach((key, changes) -> {
                int object = changes.get(0).object();
                BlockChanges found = index.dataChanges(object, key, 0, INSERT_SCN + 1000);
                assertThat(IntStream.range(0, found.size())
                                .mapToObj(number -> new Change(object, found.versionAfter(number))))
                        .isEqualTo(changes);
            });
        }
    }

    @Test
    void changesAreLogMiners() {
        assertThat(changes(catalog(bytes())))
                .containsExactly("INSERT 2267707 2267708 10.12.572 AAARwWAAYAAAAAOAAA 1|hello world");
    }

    @Test
    void replayHasTheRowOnlyAfterItsCommit() {
        assertThat(rowsAsOf(INSERT_SCN - 1)).isEmpty();
        assertThat(rowsAsOf(INSERT_SCN)).isEmpty();
        assertThat(rowsAsOf(INSERT_SCN + 1)).containsExactly("1|hello world");
    }

    @Test
    void aTimeIsTheLastScnOfItsSecond() {
        LogCatalog logs = catalog(bytes());
        assertThat(logs.scnAt(logs.logs().get(0).header().first().time())).isEqualTo(2_266_633);
    }

    @Test
    void aDamagedBlockIsRefusedOrTakenFromAnotherCopy() {
        byte[] first = bytes();
        first[580 * 512 + 400] ^= 1;
        byte[] second = bytes();
        second[581 * 512 + 40] ^= 1;
        assertThatThrownBy(() -> changes(catalog(first)))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll(
                        "sequence 15 (real.dbf)", "block 580", "checksum", "can be reached is 2266629");
        assertThat(changes(catalog(first, second))).hasSize(1);
        assertThatThrownBy(() -> changes(catalog(Arrays.copyOf(bytes(), 100_000))))
                .hasMessageContaining("cut short");
    }

    @Test
    void anEncryptedOrUnknownOperationIsRefused() {
        int insert = indexOf(bytes(), HexFormat.of().parseHex("0b020100180001000e000006"));
        byte[] unknown = edited(bytes(), insert + 1, 0x13);
        byte[] encrypted = edited(bytes(), insert + 21, 0x80);
        assertThatThrownBy(() -> rowsAsOf(unknown, INSERT_SCN + 1))
                .hasMessageContainingAll(
                        "sequence 15", "operation 11.19", "not understood", "can be reached is 2267706");
        assertThatThrownBy(() -> rowsAsOf(encrypted, INSERT_SCN + 1)).hasMessageContaining("encrypted");
        assertThatThrownBy(() -> changes(catalog(unknown)))
                .hasMessageContainingAll("operation 11.19", "not understood");
        assertThatThrownBy(() -> changes(catalog(encrypted))).hasMessageContaining("encrypted");
        assertThat(rowsAsOf(unknown, INSERT_SCN - 1)).isEmpty();
    }

    @Test
    void aChangeThatSkipsAVersionIsRefused() {
        int insert = indexOf(bytes(), HexFormat.of().parseHex("0b020100180001000e000006"));
        assertThatThrownBy(() -> rowsAsOf(edited(bytes(), insert + 20, 2), INSERT_SCN + 1))
                .hasMessageContaining("a change is missing");
    }

    @Test
    void noLoggingIsRefused() {
        int format = indexOf(bytes(), HexFormat.of().parseHex("0d150100180001000b000006"));
        byte[] unlogged = edited(edited(bytes(), format, 19), format + 1, 2);
        assertThatThrownBy(() -> rowsAsOf(unlogged, INSERT_SCN + 1)).hasMessageContainingAll("19.2", "NOLOGGING");
        assertThatThrownBy(() -> changes(catalog(unlogged))).hasMessageContaining("NOLOGGING");
    }

    @Test
    void hostileRecordsGiveRowsOrARefusal() {
        byte[] original = bytes();
        Random random = new Random(1);
        for (int round = 0; round < 20 * Integer.getInteger("unrman.seeds", 3); round++) {
            byte[] log = edited(original.clone(), 577 * 512 + random.nextInt(6 * 512), random.nextInt(256));
            for (Runnable job : List.<Runnable>of(() -> changes(catalog(log)), () -> rowsAsOf(log, INSERT_SCN + 1))) {
                assertThat(catchThrowable(job::run))
                        .satisfiesAnyOf(
                                thrown -> assertThat(thrown).isNull(),
                                thrown -> assertThat(thrown).isInstanceOf(Refusal.class));
            }
        }
    }

    private static int indexOf(byte[] bytes, byte[] pattern) {
        return new String(bytes, StandardCharsets.ISO_8859_1).indexOf(new String(pattern, StandardCharsets.ISO_8859_1));
    }

    /** Sets a byte, and keeps its block's checksum right. */
    private static byte[] edited(byte[] log, int at, int value) {
        log[at / 512 * 512 + 14 + at % 2] ^= (byte) (log[at] ^ value);
        log[at] = (byte) value;
        return log;
    }

    private static List<String> changes(LogCatalog logs) {
        LogCatalog.Span span = logs.spans().get(0);
        try (Recovery recovery = Recovery.between(
                new MemoryBlocks(), logs, span.first().scn(), span.last().scn(), 1)) {
            TableLife life = TableLife.unchanged(table(List.of()));
            return Changes.read(recovery, life, span.first().scn(), span.last().scn(), false);
        }
    }

    private static List<String> rowsAsOf(long scn) {
        return rowsAsOf(bytes(), scn);
    }

    /** Recovers a datafile of which nothing but the header's facts is given. */
    private static List<String> rowsAsOf(byte[] log, long scn) {
        LogCatalog logs = catalog(log);
        LogHeader header = logs.logs().get(0).header();
        DatabaseHeader database =
                new DatabaseHeader(header.dbid(), header.databaseName(), header.compatible(), 8192, 3, "");
        MemoryBlocks empty = new MemoryBlocks()
                .withEmpty(new FileHeader(
                        database,
                        24,
                        24,
                        6,
                        "USERS",
                        32,
                        false,
                        0,
                        0,
                        header.resetlogsId(),
                        header.resetlogsScn(),
                        0,
                        header.first(),
                        0));
        try (Recovery recovery = Recovery.to(empty, logs, scn, 1)) {
            SegmentSource source = recovery.asOf(scn);
            return Rows.read(
                            Database.of(source, ReadOptions.DEFAULT),
                            table(source.blocks().datafiles()))
                    .lines();
        }
    }

    private static TableDefinition table(List<Datafile> files) {
        SegmentRef segment = new SegmentRef(new Tablespace("USERS", files, false, 0, Map.of()), 0x0600000A, OBJECT);
        return DeclaredTable.define(segment, COLUMNS, ReadOptions.DEFAULT, List::of);
    }
}
