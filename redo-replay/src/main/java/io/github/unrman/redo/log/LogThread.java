package io.github.unrman.redo.log;

import io.github.unrman.block.redo.LogHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The logs of one instance, in order of sequence. */
record LogThread(int number, List<RedoLog> logs) {
    /** The first SCN, from this one on, whose changes are not at hand. */
    long firstMissing(long from) {
        long missing = from;
        LogHeader previous = null;
        for (RedoLog log : logs) {
            LogHeader header = log.header();
            if (header.next().scn() > missing && startOf(header, previous) <= missing) {
                missing = header.next().scn();
            }
            previous = header;
        }
        return missing;
    }

    /** -1 if it has no logs. */
    long lastSequence() {
        return logs.isEmpty() ? -1 : logs.get(logs.size() - 1).header().sequence();
    }

    boolean has(long sequence) {
        return logs.stream().anyMatch(log -> log.header().sequence() == sequence);
    }

    /** Names the log that holds an SCN which is missing. */
    String describeMissing(long scn) {
        LogHeader before = null;
        LogHeader after = null;
        for (RedoLog log : logs) {
            before = log.header().next().scn() <= scn ? log.header() : before;
            after = after == null && log.header().next().scn() > scn ? log.header() : after;
        }
        String log = "the log of thread " + number;
        if (before != null && before.next().scn() == scn) {
            boolean several = after != null && after.sequence() > before.sequence() + 2;
            return log + " sequence " + (before.sequence() + 1)
                    + (after != null && several ? " (and those up to " + (after.sequence() - 1) + ")" : "");
        }
        return log + " that holds SCN " + scn + (after == null ? "" : ", before sequence " + after.sequence() + ",");
    }

    /** A thread writes nothing before it is enabled, nor between one sequence and the next. */
    private static long startOf(LogHeader log, @Nullable LogHeader previous) {
        if (previous != null && previous.sequence() + 1 == log.sequence()) {
            return Math.min(previous.next().scn(), log.first().scn());
        }
        return previous == null && log.enabledScn() == log.first().scn() && log.enabledScn() > log.resetlogsScn()
                ? 0
                : log.first().scn();
    }
}
