package io.github.unrman.testdata.history.change;

/** A transaction's id. It prints as LogMiner's three numbers, such as 10.12.572. */
public record Xid(int segment, int slot, int wrap) {
    public static final Xid NONE = new Xid(0, 0, 0);

    @Override
    public String toString() {
        return segment + "." + slot + "." + wrap;
    }
}
