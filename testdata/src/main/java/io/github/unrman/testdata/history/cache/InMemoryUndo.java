package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * Logs a transaction as a private strand does: as one record, with the changes first, then its end, then their undo.
 * Anything unusual flushes the strand, and the rest is logged record by record.
 */
public final class InMemoryUndo {
    private static final int ADD_UNDO = 0x0501;
    private static final int BEGIN = 0x0502;
    private static final int END = 0x0504;
    private static final int ROW_LAYER = 11;

    /** Besides row changes: cleanouts, undo, markers of the session, and changes to index entries. */
    private static final Set<Integer> USUAL =
            Set.of(0x0401, ADD_UNDO, BEGIN, END, 0x0513, 0x0514, 0x0A02, 0x0A04, 0x0A12, 0x0A1E, 0x0A23);

    private InMemoryUndo() {}

    public static void log(Journal journal, Runnable work, Runnable commit) {
        List<RedoRecord> records = journal.records();
        int first = records.size();
        journal.clock().together(work, commit);
        List<byte[]> strand = new ArrayList<>();
        int end = first;
        for (;
                end < records.size()
                        && records.get(end).scn() == records.get(first).scn();
                end++) {
            List<byte[]> changes = split(journal.dialect(), records.get(end).changes());
            if (!changes.stream().allMatch(change -> change[0] == ROW_LAYER || USUAL.contains(operation(change)))
                    || (changes.stream().anyMatch(change -> beginsTransaction(journal.dialect(), change))
                            && strand.stream().anyMatch(change -> operation(change) == BEGIN))) {
                break;
            }
            strand.addAll(changes);
        }
        if (end > first) {
            strand.sort(Comparator.comparing(change -> operation(change) == ADD_UNDO));
            ByteArrayOutputStream merged = new ByteArrayOutputStream();
            if (strand.size() > 1 && operation(strand.get(0)) == BEGIN && strand.get(1)[0] == ROW_LAYER) {
                merged.writeBytes(strand.remove(1));
            }
            strand.forEach(merged::writeBytes);
            RedoRecord head = records.get(first);
            records.subList(first, end).clear();
            records.add(
                    first,
                    new RedoRecord(
                            head.thread(), head.scn(), head.subScn(), head.containerUid(), merged.toByteArray()));
        }
    }

    private static boolean beginsTransaction(Dialect dialect, byte[] change) {
        return operation(change) == BEGIN
                && dialect.wrap(FieldList.decode(dialect.wrap(change), ChangeHeader.size(dialect))
                                        .get(0))
                                .u32(4)
                        != 0;
    }

    private static int operation(byte[] change) {
        return change[0] << 8 | change[1];
    }

    private static List<byte[]> split(Dialect dialect, byte[] record) {
        Bytes bytes = dialect.wrap(record);
        int header = ChangeHeader.size(dialect);
        List<byte[]> changes = new ArrayList<>();
        for (int at = 0; at < record.length; at += changes.get(changes.size() - 1).length) {
            changes.add(bytes.range(at, header + FieldList.size(FieldList.decode(bytes, at + header))));
        }
        return changes;
    }
}
