package io.github.unrman.block.source;

import java.io.Serializable;

/** Consecutive blocks of the datafile with this absolute number. */
public record BlockRange(int file, long first, long count) implements Serializable {
    /** The block after the last. */
    public long end() {
        return first + count;
    }

    @Override
    public String toString() {
        return "datafile " + file + (count == 1 ? " block " + first : " blocks " + first + "-" + (end() - 1));
    }
}
