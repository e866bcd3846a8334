package io.github.unrman.testdata.history.space;

/** Consecutive blocks of one file. */
public record Run(int address, int blocks) {
    public int end() {
        return address + blocks;
    }

    public boolean contains(int block) {
        return block >= address && block < end();
    }
}
