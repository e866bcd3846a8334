package io.github.unrman.redo.index;

import io.github.unrman.block.redo.BlockVersion;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.undo.Operation;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.redo.log.OpenLogs;
import io.github.unrman.redo.sort.RunBuffer;
import io.github.unrman.redo.sort.SortedEntries;
import org.jspecify.annotations.Nullable;

/** The changes of one block up to some SCN, in the order that they were made. They are numbered from 0. */
public final class BlockChanges {
    private static final int NEW = 1;
    static final int UNDO_HEADER = 2;

    private static final int FLAG_BITS = 8;

    private final SortedEntries entries;
    private final OpenLogs logs;
    private final long key;
    private final long first;
    private final int size;

    BlockChanges(SortedEntries entries, OpenLogs logs, long key, long after, long until) {
        this.entries = entries;
        this.logs = logs;
        this.key = key;
        first = entries.seek(key, order(BlockVersion.of(after + 1, 0), 0));
        size = entries.is(first, key)
                ? (int) (entries.seekFrom(first, key, order(BlockVersion.of(until + 1, 0), 0)) - first)
                : 0;
    }

    static void file(RedoRecord change, long position, RunBuffer entries) {
        entries.add(
                IndexKeys.block(change.file(), change.rdba()),
                order(change.versionAfter(), change.isNew() ? NEW : 0),
                position);
    }

    static long order(long version, int flags) {
        return version << FLAG_BITS | flags;
    }

    public int size() {
        return size;
    }

    public long versionAfter(int number) {
        return entries.order(first + number) >>> FLAG_BITS;
    }

    public long scn(int number) {
        return BlockVersion.scn(versionAfter(number));
    }

    public long position(int number) {
        return entries.value(first + number);
    }

    /** How many of the changes a block of this version already holds. */
    public int countUpTo(long version) {
        return (int) Math.min(size, entries.seekFrom(first, key, order(version + 1, 0)) - first);
    }

    /** The last change before this number that makes the block anew, or -1. */
    public int lastNewBefore(int number) {
        int found = number - 1;
        while (found >= 0 && (entries.order(first + found) & NEW) == 0) {
            found--;
        }
        return found;
    }

    /** The first change from this number on that makes the block anew, or {@link #size}. */
    public int firstNewFrom(int number) {
        int found = number;
        while (found < size && (entries.order(first + found) & NEW) == 0) {
            found++;
        }
        return found;
    }

    /** The last change that makes the block anew, or -1. */
    public int lastNew() {
        return lastNewBefore(size);
    }

    /** The change's record, with its cursor on that change. */
    public RedoRecord change(int number) {
        RedoRecord record = logs.record(position(number));
        while (record.next()) {
            if (IndexKeys.block(record.file(), record.rdba()) == key
                    && !record.isMarker()
                    && record.versionAfter() == versionAfter(number)) {
                return record;
            }
        }
        throw Refusal.of(Reason.DAMAGED, logs.logOf(position(number)) + " changed while it was read");
    }

    /** Says that recovery cannot pass a change. */
    public Refusal refusal(int number, String block, @Nullable String cause) {
        return Refusal.of(
                change(number).isEncrypted() ? Reason.ENCRYPTED : Reason.UNSUPPORTED,
                logs.logOf(position(number)) + ": operation "
                        + Operation.name(change(number).operation())
                        + " at SCN " + scn(number) + " cannot be applied to " + block + ": " + cause
                        + ". The last SCN that can be reached is " + (scn(number) - 1),
                Remedy.ADD_LATER_BACKUP);
    }
}
