package io.github.unrman.testdata.history.change;

/** The address of an undo record. */
public record Uba(int block, int sequence, int record) {
    public static final Uba NONE = new Uba(0, 0, 0);
}
