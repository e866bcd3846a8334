package io.github.unrman.block;

/** A structure contradicts itself. The caller knows which file and block it was reading, and adds that. */
public final class MalformedBlock extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedBlock(String defect) {
        super(defect);
    }

    MalformedBlock(String defect, long value) {
        this(defect + " (" + value + ")");
    }
}
