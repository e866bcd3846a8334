package io.github.unrman.testdata.history.cache;

import io.github.unrman.testdata.history.change.Dialect;
import java.io.ByteArrayOutputStream;
import java.util.List;

/**
 * Where one instance sends the changes that it makes for one container. Nothing changes a block but through here,
 * except what Oracle does not log either.
 *
 * @param records the redo of the whole database, in the order that it was made
 */
public record Journal(
        Dialect dialect, Clock clock, List<RedoRecord> records, int thread, int containerId, int containerUid) {

    /** Applies the vectors as one atomic record. */
    public void log(Vector... vectors) {
        log(List.of(vectors));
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
