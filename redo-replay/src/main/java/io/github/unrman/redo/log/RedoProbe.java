package io.github.unrman.redo.log;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.decoder.probe.UndoProbe;
import io.github.unrman.model.probe.Findings;
import java.util.Comparator;
import java.util.List;

/** Counts the operations in the newest logs, with the lengths of their fields. */
public final class RedoProbe {
    /** Enough to meet every operation that a database uses. */
    private static final long MOST_BYTES = 1L << 30;

    private RedoProbe() {}

    public static void run(List<RedoLog> logs, Findings found) {
        long bytes = 0;
        for (RedoLog log : logs.stream()
                .sorted(Comparator.comparingLong(each -> -each.header().first().scn()))
                .toList()) {
            LogHeader header = log.header();
            found.count(
                    "logs",
                    "COMPATIBLE 0x" + Integer.toHexString(header.compatible()) + ", thread " + header.thread() + ", "
                            + header.blockSize() + "-byte blocks" + (bytes < MOST_BYTES ? "" : ", not read"));
            if (bytes < MOST_BYTES) {
                found.check(
                        "a log's records can be read to its end",
                        () -> RecordReader.pass(log, (record, offset) -> count(record, found)));
            }
            bytes += log.storedBytes();
        }
    }

    private static void count(RedoRecord record, Findings found) {
        while (record.next()) {
            found.count(
                    "redo " + Operation.name(record.operation()) + (record.isEncrypted() ? ", encrypted" : ""),
                    UndoProbe.lengths(record.fields()));
        }
    }
}
