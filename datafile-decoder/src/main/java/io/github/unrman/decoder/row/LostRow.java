package io.github.unrman.decoder.row;

/** A part of a row is not where the row says it is. */
public final class LostRow extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean inFlux;

    /**
     * Says what is missing.
     *
     * @param inFlux whether a change made while the backup ran explains it; otherwise it is damage
     */
    public LostRow(String cause, boolean inFlux) {
        super(cause, null, false, false);
        this.inFlux = inFlux;
    }

    public boolean inFlux() {
        return inFlux;
    }
}
