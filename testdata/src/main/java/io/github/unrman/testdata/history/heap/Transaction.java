package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.Itl;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.Clock;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.cache.Vector;
import io.github.unrman.testdata.history.change.Cleanout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Kdo;
import io.github.unrman.testdata.history.change.Ktb;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.RowChange;
import io.github.unrman.testdata.history.change.Uba;
import io.github.unrman.testdata.history.change.Xid;
import io.github.unrman.testdata.history.space.Busy;
import io.github.unrman.testdata.history.space.HeapSpace;
import io.github.unrman.testdata.history.undo.Subject;
import io.github.unrman.testdata.history.undo.TransactionTable;
import io.github.unrman.testdata.history.undo.UndoTrail;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/** A transaction. It begins with its first change, and rolls back by reading its undo blocks. */
public final class Transaction {
    private static final int MOST_ITLS = 36;

    private record Place(int tablespace, int address) {}

    private final Instance instance;
    private final UndoTrail trail;
    private final Dialect dialect;
    private final Map<Place, Target> touched = new LinkedHashMap<>();
    private final Map<Uba, Supplier<List<Vector>>> inverses = new HashMap<>();
    private final Map<Uba, Runnable> atCommit = new LinkedHashMap<>();

    Transaction(Instance instance, UndoTrail trail) {
        this.instance = instance;
        this.trail = trail;
        dialect = instance.journal().dialect();
    }

    public Instance instance() {
        return instance;
    }

    public Xid xid() {
        return trail.xid();
    }

    /** Takes a slot without changing a row. */
    public void start() {
        trail.add(Subject.BEGIN_ONLY, List.of(), uba -> List.of());
    }

    /** Stands for work on objects that are not simulated: it only takes undo space, at most half a block. */
    public void workElsewhere(int undoBytes) {
        trail.add(Subject.ELSEWHERE, List.of(new byte[undoBytes]), uba -> List.of());
    }

    /** As if its blocks had left the cache, so that its commit cleans out none. */
    public void forgetBlocks() {
        touched.clear();
    }

    public Uba savepoint() {
        return trail.top();
    }

    public void rollBackTo(Uba savepoint) {
        while (!trail.top().equals(savepoint)) {
            trail.undoLatest(
                    (tablespace, change) -> Objects.requireNonNull(touched.get(new Place(tablespace, change.block())))
                            .change(change),
                    takeBackOther());
        }
    }

    private List<Vector> takeBackOther() {
        atCommit.remove(trail.top());
        Supplier<List<Vector>> inverse = inverses.remove(trail.top());
        return inverse == null ? List.of() : inverse.get();
    }

    /** Runs at the commit, unless the latest change is rolled back. */
    void atCommit(Runnable action) {
        atCommit.merge(trail.top(), action, (first, second) -> () -> {
            first.run();
            second.run();
        });
    }

    /** Logs a change to an index, whose inverse is worked out only when it is needed. */
    void changeIndex(
            Subject subject,
            List<byte[]> undo,
            Function<Uba, Vector> change,
            Target target,
            Supplier<List<Vector>> inverse) {
        touched.put(new Place(subject.tablespace(), target.block().address()), target);
        trail.add(subject, undo, uba -> List.of(change.apply(uba)));
        inverses.put(trail.top(), inverse);
    }

    public void rollBack() {
        rollBackTo(Uba.NONE);
        if (trail.begun()) {
            instance.journal().clock().atOneScn(() -> trail.end(true));
        }
    }

    public long commit() {
        return commit(() -> {});
    }

    /** Returns the commit SCN, which the changes that {@code last} makes share. */
    public long commit(Runnable last) {
        Clock clock = instance.journal().clock();
        return clock.atOneScn(() -> {
            last.run();
            if (trail.begun()) {
                trail.end(false);
                atCommit.values().forEach(Runnable::run);
                cleanOut(clock.scn());
            }
        });
    }

    /** The bytes that it could add to the block, or less than none if it can have no ITL entry there. */
    int room(Page page) {
        int itl = chooseItl(page.itls(), 1);
        if (itl <= page.itls().count()) {
            return Math.max(0, page.available());
        }
        return itl > MOST_ITLS ? -1 : page.available() - Itl.BYTES;
    }

    /** Whether a lock byte is its own. Another transaction's lock ends the statement. */
    boolean holds(ItlList itls, int itl) {
        if (itl == 0 || instance.ending(itls, itl) != null) {
            return false;
        }
        if (itl != itls.find(xid())) {
            throw new Busy("the row is locked");
        }
        return true;
    }

    void change(HeapSpace space, int objectId, Block block, Edit edit, List<byte[]> supplement) {
        Page page = new Page(block.bytes().copy(), dialect.rows());
        boolean held = holds(page.itls(), page.lock(edit.table(), edit.slot()));
        if (room(page) < edit.growth()) {
            throw new Busy("the block is full");
        }
        ItlList itls = page.itls();
        int itl = chooseItl(itls, 1);
        boolean entered = itl == itls.find(xid());
        Target target = space.target(block);
        Cleanout cleanout = cleanoutBefore(itls, itl, page.lock(edit.table(), edit.slot()));
        Cleanout.apply(dialect.wrap(cleanout.encode(dialect)), 0, page);
        boolean apart = cleanout.commits().isEmpty() || instance.random().nextInt(3) == 0;
        if (apart) {
            instance.log(target, cleanout);
        }

        Ktb ktb = new Ktb(dialect);
        int header = space.header().address();
        List<byte[]> undo = new ArrayList<>();
        undo.add(undoKtb(itls, itl));
        undo.addAll(
                edit.undo().apply(new Kdo(dialect, block.address(), header, edit.table(), itl, held ? itl : 0, true)));
        undo.addAll(supplement);
        int tablespace = space.files().number();
        touched.put(new Place(tablespace, block.address()), target);
        trail.add(new Subject(objectId, space.dataObjectId(), tablespace, 11, 1), undo, uba -> {
            byte[] entry = entered ? ktb.advance(uba) : ktb.take(xid(), uba);
            List<byte[]> redo = new ArrayList<>();
            redo.add(apart ? entry : ktb.withCleanout(entry, cleanout));
            redo.addAll(edit.redo().apply(new Kdo(dialect, block.address(), header, edit.table(), itl, itl, false)));
            return List.of(target.change(new RowChange(dialect, redo)));
        });
    }

    /** What puts an ITL entry back as it is before this transaction's next change. */
    byte[] undoKtb(ItlList itls, int itl) {
        Ktb ktb = new Ktb(dialect);
        boolean unused = itl > itls.count() || itls.unused(itl);
        return itl == itls.find(xid())
                ? ktb.advance(itls.uba(itl))
                : unused ? ktb.clear() : ktb.restore(itls.entry(itl));
    }

    /** The entries in the way, and those whose commit is not yet logged; sometimes all that have committed. */
    Cleanout cleanoutBefore(ItlList itls, int taken, int rowLock) {
        boolean all = instance.random().nextBoolean();
        List<Cleanout.Commit> commits = instance.commits(itls).stream()
                .filter(commit ->
                        all || commit.itl() == taken || commit.itl() == rowLock || itls.committed(commit.itl()))
                .toList();
        return new Cleanout(instance.journal().clock().scn(), commits);
    }

    /** Its own entry, or an unused one, or the one that committed first, or a new one. */
    int chooseItl(ItlList itls, int first) {
        if (itls.find(xid()) != 0) {
            return itls.find(xid());
        }
        int chosen = itls.count() + 1;
        long oldest = Long.MAX_VALUE;
        for (int itl = first; itl <= itls.count(); itl++) {
            if (itls.unused(itl)) {
                return itl;
            }
            TransactionTable.Ending ending = instance.ending(itls, itl);
            if (ending != null && ending.scn() < oldest) {
                oldest = ending.scn();
                chosen = itl;
            }
        }
        return chosen;
    }

    /** Marks its entries in all its blocks, some of them, or none. */
    private void cleanOut(long scn) {
        int percent = instance.delaysCleanout() ? 50 * instance.random().nextInt(3) : 100;
        for (Target target : touched.values()) {
            int itl = new ItlList(target.block().bytes()).find(xid());
            if (itl != 0 && instance.random().nextInt(100) < percent) {
                instance.journal().cleanOutAtCommit(target, xid(), itl, scn);
            }
        }
    }
}
