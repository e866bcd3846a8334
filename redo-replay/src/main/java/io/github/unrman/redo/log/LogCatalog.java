package io.github.unrman.redo.log;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.Scn;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The logs of one incarnation of a database, and the SCNs that they reach. */
public final class LogCatalog {
    /**
     * SCNs whose changes are all at hand.
     *
     * @param last its time is that of the log switch that follows it
     * @param obstacle what ends it
     */
    public record Span(Checkpoint first, Checkpoint last, String obstacle) {}

    private final List<RedoLog> logs;
    private final List<LogThread> threads = new ArrayList<>();
    private final BitSet enabled;
    private final FoundLogs found;
    /** Where a later incarnation branches off. What this one did from there on was given up. */
    private final long abandoned;

    /**
     * Picks an incarnation's logs.
     *
     * @param enabled the threads that are known to write redo, whether or not a log of theirs is at hand
     */
    public LogCatalog(FoundLogs found, long dbid, long resetlogsId, BitSet enabled) {
        this.found = found;
        this.enabled = enabled;
        Map<Integer, TreeMap<Long, RedoLog>> byThread = new TreeMap<>();
        enabled.stream().forEach(thread -> byThread.put(thread, new TreeMap<>()));
        Map<Long, Long> branches = new TreeMap<>();
        for (RedoLog log : found.sound()) {
            LogHeader header = log.header();
            if (header.dbid() == dbid && header.resetlogsId() == resetlogsId) {
                byThread.computeIfAbsent(header.thread(), thread -> new TreeMap<>())
                        .merge(header.sequence(), log, RedoLog::with);
            } else if (header.dbid() == dbid && header.resetlogsId() > resetlogsId) {
                branches.put(header.resetlogsId(), header.resetlogsScn());
            }
        }
        byThread.forEach((number, own) -> threads.add(new LogThread(number, List.copyOf(own.values()))));
        logs = threads.stream()
                .flatMap(thread -> thread.logs().stream())
                .sorted(Comparator.comparingLong(log -> log.header().first().scn()))
                .toList();
        for (RedoLog log : logs) {
            branches.keySet().removeIf(log.header()::outlives);
        }
        abandoned = branches.values().stream().min(Long::compare).orElse(Scn.NONE);
    }

    /** The logs of the newest incarnation among some of one database, unless an earlier one went on beside it. */
    public static LogCatalog of(FoundLogs found, List<RedoLog> wanted) {
        LogHeader newest = wanted.stream()
                .map(RedoLog::header)
                .max(Comparator.comparingLong(LogHeader::resetlogsId))
                .orElseThrow();
        FoundLogs.of(wanted).requireNoSource(newest.dbid(), newest.resetlogsId(), newest.incarnation());
        return new LogCatalog(found, newest.dbid(), newest.resetlogsId(), new BitSet());
    }

    /** In order of their first SCNs. */
    public List<RedoLog> logs() {
        return logs;
    }

    /** The logs that hold any of these SCNs. */
    public List<RedoLog> between(long first, long last) {
        return logs.stream()
                .filter(log -> log.header().first().scn() <= last
                        && log.header().next().scn() > first)
                .toList();
    }

    /** The last SCN that can be reached from one whose changes have been made. */
    public long reach(long from) {
        long missing = writing(from + 1)
                .mapToLong(thread -> thread.firstMissing(from + 1))
                .min()
                .orElse(from + 1);
        return Math.max(from, Math.min(missing, abandoned) - 1);
    }

    /** Why the SCN after the reach from this one cannot be had. */
    private String obstacle(long from) {
        long missing = reach(from) + 1;
        if (missing >= abandoned) {
            return "the database was opened with RESETLOGS at SCN " + abandoned + ", which recovery does not cross";
        }
        return writing(from + 1)
                        .filter(thread -> thread.firstMissing(from + 1) == missing)
                        .map(thread -> thread.describeMissing(missing))
                        .findFirst()
                        .orElse("the log that holds SCN " + missing)
                + " is not among the sources";
    }

    /** Refuses unless every change after one SCN and up to another is at hand. */
    public void requireReach(long from, long to) {
        if (reach(from) < to) {
            throw unreachable(from, to);
        }
    }

    public Refusal unreachable(long from, long to) {
        return Refusal.of(
                Reason.UNREACHABLE_MOMENT,
                "SCN " + to + " cannot be reached from SCN " + from + ": " + obstacle(from)
                        + ". The last SCN that can be reached is " + reach(from),
                Remedy.add("the missing logs, or a later backup"));
    }

    /** The last SCN of the logs. A gap on the way there from an SCN is refused, and so is what may be a later log. */
    public long latest(long from) {
        requireReach(from, lastScn(from));
        for (UnreadableLog log : found.unreadable()) {
            if (threads.stream().allMatch(thread -> thread.lastSequence() < log.sequence())
                    || threads.stream().anyMatch(thread -> thread.lastSequence() + 1 == log.sequence())) {
                throw log.refusal().about("the last SCN that can be reached is " + reach(from));
            }
        }
        if (!found.doubts().isEmpty()) {
            throw pieceRefusal(found.doubts().get(0));
        }
        requireLogs();
        return reach(from);
    }

    private void requireLogs() {
        if (logs.isEmpty()) {
            throw Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    "the sources hold no archived log of this database"
                            + (abandoned == Scn.NONE ? "" : " from before its RESETLOGS"),
                    Remedy.add("the archived logs"));
        }
    }

    /** Reads every log, and gives all that could stop a recovery from an SCN. */
    public List<Refusal> check(long from, int workers) {
        List<Refusal> faults = new ArrayList<>();
        found.unreadable().stream()
                .filter(log -> threads.isEmpty() || !threads.stream().allMatch(thread -> thread.has(log.sequence())))
                .forEach(log -> faults.add(log.refusal()));
        found.doubts().forEach(doubt -> faults.add(pieceRefusal(doubt)));
        OrderedWork.map(logs, workers, RecordReader::check).forEach(fault -> fault.ifPresent(faults::add));
        if (haveGapAfter(from)) {
            faults.add(unreachable(from, lastScn(from)));
        }
        return faults;
    }

    public boolean haveGapAfter(long from) {
        return reach(from) < lastScn(from);
    }

    private long lastScn(long otherwise) {
        return spans().stream().mapToLong(span -> span.last().scn()).max().orElse(otherwise);
    }

    private static Refusal pieceRefusal(String doubt) {
        return Refusal.of(Reason.DAMAGED, doubt + ", so the last archived log may be missing", Remedy.ADD_GOOD_COPY);
    }

    /** How far back the logs lead from an SCN without a gap. */
    public long startOfSpanWith(long scn) {
        return spans().stream()
                .filter(span -> span.last().scn() >= scn)
                .mapToLong(span -> span.first().scn())
                .reduce(scn, Math::min);
    }

    /** The first SCN that was written in or after this second of the server's local time. */
    public long firstScnAt(LocalDateTime time) {
        return !logs.isEmpty() && time.equals(logs.get(0).header().first().time())
                ? logs.get(0).header().first().scn()
                : scnAt(time.minusSeconds(1)) + 1;
    }

    public List<Span> spans() {
        List<Span> spans = new ArrayList<>();
        long covered = -1;
        for (RedoLog log : logs) {
            Checkpoint first = log.header().first();
            long last = first.scn() > covered ? reach(first.scn() - 1) : -1;
            if (last >= first.scn()) {
                spans.add(new Span(first, new Checkpoint(last, switchTime(last)), obstacle(first.scn() - 1)));
                covered = last;
            }
        }
        return spans;
    }

    /** The last SCN that was written in or before this second of the server's local time. */
    public long scnAt(LocalDateTime time) {
        requireLogs();
        long[] later = {Scn.NONE};
        for (RedoLog log : logs) {
            LogHeader header = log.header();
            if (header.first().time().isAfter(time)) {
                later[0] = Math.min(later[0], header.first().scn());
            } else if (header.next().time().isAfter(time)) {
                later[0] = Math.min(later[0], firstScnAfter(log, time));
            }
        }
        if (later[0] == Scn.NONE || later[0] == logs.get(0).header().first().scn()) {
            throw Refusal.of(
                    Reason.UNREACHABLE_MOMENT,
                    "the archived logs among the sources "
                            + (later[0] == Scn.NONE ? "do not reach past " : "begin after ")
                            + time.toString().replace('T', ' '),
                    Remedy.see(Setting.LIST_CONTENTS, "shows the times that can be reached"));
        }
        return later[0] - 1;
    }

    private static long firstScnAfter(RedoLog log, LocalDateTime time) {
        long[] first = {log.header().next().scn()};
        boolean[] later = {false};
        RecordReader.pass(log, (record, offset) -> {
            later[0] = later[0]
                    || (record.startsBatch()
                            && HeaderTime.of(record.batchTime()).isAfter(time));
            first[0] = later[0] ? Math.min(first[0], record.scn()) : first[0];
        });
        return first[0];
    }

    private LocalDateTime switchTime(long scn) {
        return between(scn, scn).stream()
                .map(log -> log.header().next().time())
                .min(Comparator.naturalOrder())
                .orElse(logs.get(0).header().first().time());
    }

    /** A thread that the datafiles do not list, and whose logs have ended, has been disabled. */
    private Stream<LogThread> writing(long scn) {
        return threads.stream()
                .filter(thread -> enabled.isEmpty()
                        || enabled.get(thread.number())
                        || thread.logs().stream()
                                .anyMatch(log -> log.header().next().scn() > scn));
    }
}
