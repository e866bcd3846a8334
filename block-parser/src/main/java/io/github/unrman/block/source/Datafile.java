package io.github.unrman.block.source;

import io.github.unrman.block.FileHeader;
import java.io.Serializable;

/**
 * One datafile, in the version that a {@link BlockSource} serves.
 *
 * @param origin the file or set that it comes from, for messages
 * @param whole whether all that was written of this version is at hand, so that an absent block was never stored
 */
public record Datafile(FileHeader header, String origin, boolean whole, Sequel sequel) implements Serializable {
    public Datafile(FileHeader header, String origin, boolean whole) {
        this(header, origin, whole, Sequel.NONE);
    }

    /** The absolute file number. */
    public int number() {
        return header.number();
    }

    /** Names a block of this file for the user. */
    public String describe(long block) {
        return "datafile " + number() + " block " + block + " (" + origin + ")";
    }
}
