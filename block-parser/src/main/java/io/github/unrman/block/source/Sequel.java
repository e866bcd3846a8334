package io.github.unrman.block.source;

import io.github.unrman.block.Scn;
import java.io.Serializable;

/**
 * What later backups show of the files that were backed up with a datafile.
 *
 * @param repeatedScn the lowest checkpoint of a backup that has most of them again but not this one, or {@link Scn#NONE}
 * @param ofSameContainers whether that backup seems meant for the same containers as this file's
 * @param sharedCheckpoint whether one with this very checkpoint has moved on, which a read-only file shares with no other
 */
public record Sequel(long repeatedScn, boolean ofSameContainers, boolean sharedCheckpoint) implements Serializable {
    public static final Sequel NONE = new Sequel(Scn.NONE, false, false);

    public boolean leftBehind() {
        return repeatedScn != Scn.NONE;
    }
}
