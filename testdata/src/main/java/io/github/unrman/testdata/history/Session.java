package io.github.unrman.testdata.history;

import io.github.unrman.testdata.history.cache.Clock;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.heap.Transaction;
import io.github.unrman.testdata.history.space.Busy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One transaction, and what the model must learn if it commits. */
final class Session {
    private record Pending(
            LiveTable table,
            long row,
            long firstScn,
            long scn,
            List<@Nullable Object> before,
            List<@Nullable Object> after) {}

    private record Savepoint(Uba undo, int changes) {}

    final Transaction transaction;
    /** The tables that DDL must wait for it to leave. */
    final Set<LiveTable> tables = new HashSet<>();

    private final Clock clock;
    private final List<Pending> pending = new ArrayList<>();
    private final Deque<Savepoint> savepoints = new ArrayDeque<>();
    private long statementScn;

    Session(Transaction transaction) {
        this.transaction = transaction;
        clock = transaction.instance().journal().clock();
    }

    /** Runs a statement, and rolls it back if it cannot finish. */
    boolean attempt(Runnable statement) {
        Savepoint start = here();
        try {
            statementScn = clock.scn();
            statement.run();
            return true;
        } catch (Busy e) {
            rollBackTo(start);
            return false;
        }
    }

    /** Notes a change that has just been made. Empty values mean a delete. */
    void changed(LiveTable table, long row, List<@Nullable Object> after) {
        List<@Nullable Object> old = table.rows.get(row);
        List<@Nullable Object> before = old == null
                ? List.of()
                : TableModel.widened(old, table.columns().size());
        pending.add(new Pending(table, row, statementScn, clock.scn(), before, after));
        table.set(row, after);
    }

    void setSavepoint() {
        savepoints.push(here());
    }

    void rollBackToSavepoint() {
        if (!savepoints.isEmpty()) {
            rollBackTo(savepoints.pop());
        }
    }

    void rollBack() {
        rollBackTo(new Savepoint(Uba.NONE, 0));
        transaction.rollBack();
    }

    /** Returns the commit SCN, which the changes that {@code last} makes share. */
    long commit(Runnable last) {
        long commitScn = transaction.commit(last);
        for (Pending change : pending) {
            Change.Operation operation = change.before().isEmpty()
                    ? Change.Operation.INSERT
                    : change.after().isEmpty() ? Change.Operation.DELETE : Change.Operation.UPDATE;
            String rowId = change.table().store.rowId(change.row());
            change.table()
                    .model
                    .add(new Change(
                            operation,
                            change.firstScn(),
                            change.scn(),
                            commitScn,
                            clock.at(commitScn).time(),
                            transaction.xid(),
                            rowId,
                            change.before(),
                            change.after()));
        }
        return commitScn;
    }

    private Savepoint here() {
        return new Savepoint(transaction.savepoint(), pending.size());
    }

    private void rollBackTo(Savepoint savepoint) {
        transaction.rollBackTo(savepoint.undo());
        while (pending.size() > savepoint.changes()) {
            Pending undone = pending.remove(pending.size() - 1);
            undone.table().set(undone.row(), undone.before());
        }
    }
}
