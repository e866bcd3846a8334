package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.ItlList;
import io.github.unrman.testdata.history.change.Xid;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Consumer;

/**
 * Where one instance sends the changes that it makes for one container. Nothing changes a block but through here,
 * except what Oracle does not log either.
 *
 * @param records the redo of the whole database, in the order that it was made
 * @param logsCommitCleanouts as with DB_LOST_WRITE_PROTECT
 */
public record Journal(
        Dialect dialect,
        Clock clock,
        List<RedoRecord> records,
        int thread,
        int containerId,
        int containerUid,
        boolean logsCommitCleanouts) {

    /** Applies the vectors as one atomic record. */
    public void log(Vector... vectors) {
        log(List.of(vectors));
    }

    /** Marks a transaction's ITL entry as it commits. */
    public void cleanOutAtCommit(Target target, Xid xid, int itl, long scn) {
        Consumer<Bytes> effect = bytes -> new ItlList(bytes).markCommitted(itl, scn);
        if (logsCommitCleanouts) {
            Bytes field = dialect.field(16).scn(0, scn).xid(8, xid);
            log(target.change(
                    4, 6, effect, field.array(), dialect.field(1).u8(0, itl).array()));
        } else {
            target.block().cleanOutUnlogged(scn, effect);
        }
    }

    public void log(List<Vector> vectors) {
        int subScn = clock.tick(thread);
        ByteArrayOutputStream changes = new ByteArrayOutputStream();
        for (Vector vector : vectors) {
            ChangeHeader header = ChangeHeader.of(vector, clock.scn(), containerId);
            changes.writeBytes(header.encode(dialect, vector));
            Block block = vector.block();
            if (block != null) {
                block.change(clock.scn(), header.sequenceAfter(clock.scn()), vector.newType(), vector.effect());
            }
        }
        records.add(new RedoRecord(thread, clock.scn(), subScn, containerUid, changes.toByteArray()));
    }
}
