package io.github.unrman.testdata.history.log;

import io.github.unrman.testdata.block.RowPiece;
import io.github.unrman.testdata.history.cache.ChangeHeader;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.RedoRecord;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;
import io.github.unrman.testdata.history.change.Kdo;
import io.github.unrman.testdata.history.change.Ktb;
import io.github.unrman.testdata.history.change.Piece;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.change.Xid;
import io.github.unrman.testdata.history.undo.Subject;
import io.github.unrman.testdata.history.undo.UndoFields;
import io.github.unrman.testdata.history.undo.UndoRecord;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Redo of transactions on other tables, made by stamping numbers into a few prepared records. Each transaction has its
 * own id and its own block, but no block is kept, so these changes can be scanned and not applied.
 */
final class OtherWork {
    private static final int UNDO_SEGMENT = 99;
    private static final int UNDO_FILE = 900;
    private static final int DATA_FILE = 901;
    private static final int FIRST_OBJECT = 500_000;
    private static final int OBJECTS = 8;
    private static final int ROWS = 6;
    /** After any record of the history at the same SCN. */
    private static final int SUB_SCN = 1000;
    /** Stands in the prepared records for the number of the transaction: its wrap, and the address of its blocks. */
    private static final int NUMBER = 0x7E5D3C1B;

    private record Template(byte[] changes, int[] numberOffsets) {}

    private final Journal journal;
    private final int undoContainer;
    private final Dialect dialect;
    private final List<List<Template>> templates = new ArrayList<>();
    private final long bytesPerScn;
    private long owed;
    private int number;

    OtherWork(Journal journal, int undoContainer, long bytes, long scns) {
        this.undoContainer = undoContainer;
        this.journal = journal;
        dialect = journal.dialect();
        bytesPerScn = bytes / scns;
        for (int i = 0; i < OBJECTS; i++) {
            templates.add(transaction(FIRST_OBJECT + i, new Xid(UNDO_SEGMENT, i, NUMBER)));
        }
    }

    void passScn() {
        owed += bytesPerScn;
    }

    boolean due() {
        return owed > 0;
    }

    /** Whole transactions, until about this many bytes or all that are owed. */
    List<RedoRecord> transactions(int thread, long scn, int mostBytes) {
        List<RedoRecord> records = new ArrayList<>();
        long floor = Math.max(0, owed - mostBytes);
        while (owed > floor) {
            for (Template template : templates.get(++number % OBJECTS)) {
                Bytes changes = dialect.wrap(template.changes().clone());
                for (int offset : template.numberOffsets()) {
                    changes.u32(offset, number);
                }
                records.add(new RedoRecord(thread, scn, SUB_SCN, journal.containerUid(), changes.array()));
                owed -= (changes.length() + 24) * 32L / 31;
            }
        }
        return records;
    }

    private List<Template> transaction(int object, Xid xid) {
        UndoFields undo = new UndoFields(dialect, xid);
        Ktb ktb = new Ktb(dialect);
        Kdo doing = new Kdo(dialect, NUMBER, 130, 0, 1, 1, false);
        Kdo undoing = new Kdo(dialect, NUMBER, 130, 0, 1, 0, true);
        byte[][] cells = new byte[10][];
        Arrays.setAll(cells, i -> ("value " + i).repeat(1 + i % 3).getBytes(StandardCharsets.US_ASCII));
        Piece row = Piece.of(RowPiece.whole(cells), 0, 0, 0);
        List<Template> records = new ArrayList<>();
        Uba before = Uba.NONE;
        for (int i = 0; i < 2 * ROWS; i++) {
            boolean begins = i == 0;
            boolean inserts = i < ROWS;
            Uba uba = new Uba(NUMBER, 1, i + 1);
            List<byte[]> inverse = new ArrayList<>();
            inverse.add(undo.recordHeader(
                            new Subject(object, object, 77, 11, 1), uba, before, begins ? UndoRecord.BEGIN : 0)
                    .array());
            inverse.add(begins ? ktb.clear() : ktb.advance(before));
            inverse.addAll(inserts ? undoing.delete(i) : undoing.update(i - ROWS, row, row, List.of(2, 4), false));
            List<byte[]> change = new ArrayList<>(List.of(begins ? ktb.take(xid, uba) : ktb.advance(uba)));
            change.addAll(inserts ? doing.insert(i, row) : doing.update(i - ROWS, row, row, List.of(2, 4), false));
            ByteArrayOutputStream record = new ByteArrayOutputStream();
            if (begins) {
                record.writeBytes(
                        undoChange(2, 15, 128, undo.entry(uba, FieldList.size(inverse), true, journal.containerUid())));
            }
            record.writeBytes(undoChange(1, 16, NUMBER, undo.addition(uba, inverse, 0, begins)));
            record.writeBytes(encode(
                    DATA_FILE, NUMBER, new Vector(11, inserts ? 2 : 5, Target.DATA, null, object, 0, change, b -> {})));
            records.add(template(record.toByteArray()));
            before = uba;
        }
        records.add(template(undoChange(
                4,
                15,
                128,
                undo.ending(0, null, journal.clock().unixTime(journal.clock().scn())))));
        return records;
    }

    private byte[] undoChange(int code, int firstClass, int address, byte[][] fields) {
        int blockClass = firstClass + 2 * UNDO_SEGMENT;
        return encode(
                UNDO_FILE,
                address,
                new Vector(5, code, blockClass, null, Target.NO_OBJECT, 0, List.of(fields), b -> {}));
    }

    private byte[] encode(int file, int address, Vector vector) {
        int container = file == UNDO_FILE ? undoContainer : journal.containerId();
        return new ChangeHeader(file, address, 1, 1, ChangeHeader.PLAIN, container).encode(dialect, vector);
    }

    private Template template(byte[] changes) {
        Bytes bytes = dialect.wrap(changes);
        return new Template(
                changes,
                IntStream.range(0, changes.length - 3)
                        .filter(at -> bytes.u32(at) == NUMBER)
                        .toArray());
    }
}
