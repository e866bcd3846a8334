package io.github.unrman.redo.index;

import io.github.unrman.block.data.Xid;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.sort.SortedEntries;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** When the transactions in the logs began and ended. */
public final class Transactions {
    static final int COMMIT = 0;
    static final int ROLLBACK = 1;
    static final int BEGIN = 2;

    private static final int KIND_BITS = 2;

    /** A beginning or an end. */
    public record Event(long slotKey, long scn, int kind, long value) {
        /** Rebuilds a commit from the three numbers that it was sorted by. */
        public static Event commit(long slotKey, long scn, long value) {
            return new Event(slotKey, scn, COMMIT, value);
        }

        public long wrap() {
            return value >>> 32;
        }

        /** When it was written, as {@link HeaderTime} reads it. */
        public long stamp() {
            return value & 0xFFFF_FFFFL;
        }

        public boolean isEnd() {
            return kind != BEGIN;
        }

        public boolean isCommit() {
            return kind == COMMIT;
        }

        public Xid xid() {
            return new Xid((int) slotKey >>> 16, (int) slotKey & 0xFFFF, wrap());
        }
    }

    private final SortedEntries entries;
    private final ContainerMap containers;

    Transactions(SortedEntries entries, ContainerMap containers) {
        this.entries = entries;
        this.containers = containers;
    }

    static long order(long scn, int kind) {
        return scn << KIND_BITS | kind;
    }

    /**
     * How a transaction ended that changed a file at some SCN, or null if it was still open at a later one.
     *
     * @throws Refusal if an operation that is not understood may have ended it
     */
    public @Nullable Event end(int file, Xid xid, long changed, long until) {
        long key = containers.slotKey(file, xid.undoSegment(), xid.slot());
        long held = until;
        for (long entry = entries.seek(key, order(changed, 0)); entries.is(entry, key); entry++) {
            Event event = event(entry);
            if (event.scn() > until) {
                break;
            }
            if (event.wrap() > xid.wrap()) {
                if (entries.is(entry - 1, key)
                        && event(entry - 1).wrap() == xid.wrap()
                        && !event(entry - 1).isEnd()
                        && event(entry - 1).scn() < event.scn()) {
                    throw Refusal.of(
                            Reason.UNSUPPORTED,
                            "transaction " + xid + " gave up its slot by SCN " + event.scn()
                                    + " in a way that is not understood, so it is not known whether it committed. The last SCN that can be reached is "
                                    + (changed - 1));
                }
                held = event.scn() - 1;
                break;
            }
            if (event.wrap() == xid.wrap() && event.isEnd()) {
                return event;
            }
        }
        requireUnderstood(key, changed, until);
        requireUnmarked(key, changed, held, (beginning, scn) -> true);
        return null;
    }

    /** The SCN at which the transaction with this end began, or -1 if that was before the logs. */
    public long beginning(Event end) {
        long key = end.slotKey();
        for (long entry = entries.seek(key, order(end.scn() + 1, 0)) - 1; entries.is(entry, key); entry--) {
            Event event = event(entry);
            if (event.wrap() == end.wrap() && !event.isEnd()) {
                return event.scn();
            }
            if (event.wrap() < end.wrap() && event.scn() < end.scn()) {
                break;
            }
        }
        return -1;
    }

    /** The last event, up to an SCN, in each slot of the undo segment whose first slot has this key. */
    public List<Event> latest(long firstSlot, long scn) {
        List<Event> latest = new ArrayList<>();
        long entry = entries.seek(firstSlot, 0);
        while (entry < entries.size() && entries.key(entry) < (firstSlot | IndexKeys.MARKED)) {
            long key = entries.key(entry);
            long last = entries.seek(key, order(scn + 1, 0)) - 1;
            // A transaction that ends at the SCN of its beginning is filed with its end first.
            boolean ended = entries.is(last - 1, key)
                    && event(last - 1).wrap() == event(last).wrap()
                    && event(last - 1).isEnd();
            if (entries.is(last, key)) {
                latest.add(event(ended ? last - 1 : last));
            }
            entry = entries.seek(key + 1, 0);
        }
        return latest;
    }

    /** Visits every commit, in no useful order. */
    public void forEachCommit(Consumer<Event> visitor) {
        for (long entry = entries.seek(IndexKeys.slot(0, 0, 0), 0); entry < entries.seek(IndexKeys.TIME, 0); ) {
            long key = entries.key(entry);
            for (; entries.is(entry, key); entry++) {
                if ((key & IndexKeys.MARKED) == 0 && event(entry).isCommit()) {
                    visitor.accept(event(entry));
                }
            }
        }
    }

    /** Refuses if an operation that is not understood changed the header of a slot's undo segment between two SCNs. */
    public void requireUnderstood(long slotKey, long from, long until) {
        long key = slotKey | IndexKeys.NO_SLOT;
        long entry = entries.seek(key, from);
        if (entries.is(entry, key) && entries.order(entry) <= until) {
            throw doubt(entry);
        }
    }

    /**
     * Refuses if an operation between two SCNs marks the slot of a transaction that is not seen to end afterwards.
     *
     * @param matters is given the SCN of that transaction's beginning, or -1, and the operation's
     */
    public void requireUnmarked(long slotKey, long from, long until, BiPredicate<Long, Long> matters) {
        long mark = openMark(slotKey, from, until, matters);
        if (mark >= 0) {
            throw doubt(mark);
        }
    }

    /** The slots of one undo segment whose holders at the later SCN {@link #requireUnmarked} would refuse. */
    public List<Integer> inDoubt(long firstSlot, long from, long until) {
        List<Integer> slots = new ArrayList<>();
        long end = entries.seek(firstSlot | IndexKeys.NO_SLOT, 0);
        for (long mark = entries.seek(firstSlot | IndexKeys.MARKED, 0);
                mark < end;
                mark = entries.seek(entries.key(mark) + 1, 0)) {
            long key = entries.key(mark) - IndexKeys.MARKED;
            long last = entries.seek(key, order(until + 1, 0)) - 1;
            long since = entries.is(last, key) ? Math.max(from, event(last).scn()) : from;
            if (openMark(key, since, until, (beginning, scn) -> true) >= 0) {
                slots.add((int) (key - firstSlot));
            }
        }
        return slots;
    }

    private long openMark(long slotKey, long from, long until, BiPredicate<Long, Long> matters) {
        long key = slotKey | IndexKeys.MARKED;
        for (long mark = entries.seek(key, from); entries.is(mark, key) && entries.order(mark) <= until; mark++) {
            long scn = entries.order(mark);
            long next = entries.seek(slotKey, order(scn + 1, 0));
            long same = entries.seek(slotKey, order(scn, 0));
            boolean ends = (entries.is(next, slotKey) && event(next).isEnd())
                    || (same < next && event(same).isEnd());
            boolean known = entries.is(next - 1, slotKey);
            if (!ends
                    && !(known && event(next - 1).isEnd())
                    && matters.test(known ? event(next - 1).scn() : -1, scn)) {
                return mark;
            }
        }
        return -1;
    }

    private Refusal doubt(long entry) {
        return Refusal.of(
                Reason.UNSUPPORTED,
                "operation " + Operation.name((int) entries.value(entry)) + " at SCN " + entries.order(entry)
                        + " changes undo segment " + ((int) entries.key(entry) >>> 16)
                        + " and is encrypted or not understood, so it is not known whether a transaction there committed."
                        + " The last SCN that can be reached is " + (entries.order(entry) - 1));
    }

    private Event event(long entry) {
        long order = entries.order(entry);
        long value = entries.value(entry);
        return new Event(entries.key(entry), order >>> KIND_BITS, (int) order & 3, value);
    }
}
