package io.github.unrman.testdata.history.heap;

import io.github.unrman.testdata.block.TransactionHeader;
import io.github.unrman.testdata.history.cache.Journal;
import io.github.unrman.testdata.history.cache.Target;
import io.github.unrman.testdata.history.change.Cleanout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.LeafPage;
import io.github.unrman.testdata.history.change.Page;
import io.github.unrman.testdata.history.change.Xid;
import io.github.unrman.testdata.history.undo.TransactionTable;
import io.github.unrman.testdata.history.undo.UndoSegment;
import io.github.unrman.testdata.history.undo.UndoTrail;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One instance at work in one container.
 *
 * @param own the undo segments that its transactions take
 * @param all every undo segment that the container's blocks may name, by number
 * @param delaysCleanout whether a commit may leave blocks that do not show it
 */
public record Instance(
        Journal journal,
        List<UndoSegment> own,
        Map<Integer, UndoSegment> all,
        boolean delaysCleanout,
        SplittableRandom random) {

    public Transaction begin() {
        return begin(own.get(random.nextInt(own.size())));
    }

    public Transaction begin(UndoSegment segment) {
        return new Transaction(this, new UndoTrail(segment, journal));
    }

    /** What a query does to a block that it reads: it cleans out what has committed. */
    public void read(Target target) {
        log(
                target,
                new Cleanout(
                        journal.clock().scn(),
                        commits(new ItlList(target.block().bytes()))));
    }

    void log(Target target, Cleanout cleanout) {
        if (!cleanout.commits().isEmpty()) {
            Dialect dialect = journal.dialect();
            byte[] field = cleanout.encode(dialect);
            journal.log(target.change(
                    4,
                    1,
                    b -> Cleanout.apply(
                            dialect.wrap(field),
                            0,
                            b.u8(20) == TransactionHeader.INDEX ? new LeafPage(b) : new Page(b, dialect.rows())),
                    field));
        }
    }

    /** The entries that have committed and are not yet cleaned. */
    List<Cleanout.Commit> commits(ItlList itls) {
        List<Cleanout.Commit> commits = new ArrayList<>();
        for (int itl = 1; itl <= itls.count(); itl++) {
            TransactionTable.Ending ending = itls.unused(itl) || itls.cleaned(itl) ? null : ending(itls, itl);
            if (ending != null) {
                commits.add(new Cleanout.Commit(itl, ending.scn(), ending.upperBound()));
            }
        }
        return commits;
    }

    /** Null while the entry's transaction is open. */
    TransactionTable.@Nullable Ending ending(ItlList itls, int itl) {
        Xid xid = itls.xid(itl);
        return itls.committed(itl)
                ? new TransactionTable.Ending(itls.commitScn(itl), false)
                : Objects.requireNonNull(all.get(xid.segment())).table().ending(xid);
    }
}
