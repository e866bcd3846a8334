package io.github.unrman.block.source;

/** A block that was asked for by address is stored, but no copy of it passes its checks. */
public final class DamagedBlock extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public DamagedBlock(String defect) {
        super(defect);
    }
}
