package io.github.unrman.internal.redo;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.redo.Recovery;

/** A backup that its logs have taken to an SCN. */
public record Recovered(Recovery recovery, long scn) {
    /** Refuses a scan that one of its files holds back to an earlier moment. */
    public void requireReached(Checkpoint moment, String table) {
        if (moment.scn() != scn) {
            throw recovery.unreachable(moment.scn(), scn).about(table);
        }
    }

    /** Refuses if the logs do not reach back to every file, which is then the likely cause of unsettled rows. */
    public void requireAllFiles() {
        recovery.backup().datafiles().stream()
                .filter(file -> !recovery.recoverable().contains(file))
                .mapToLong(file -> file.header().checkpoint().scn())
                .max()
                .ifPresent(checkpoint -> {
                    throw recovery.unreachable(checkpoint, scn);
                });
    }
}
