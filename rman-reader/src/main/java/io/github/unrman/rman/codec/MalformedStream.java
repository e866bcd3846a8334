package io.github.unrman.rman.codec;

/** The bytes are not what the codec writes. It has no stack trace, because trials throw it often. */
public final class MalformedStream extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean truncated;

    MalformedStream(String defect) {
        this(defect, false);
    }

    private MalformedStream(String defect, boolean truncated) {
        super(defect, null, false, false);
        this.truncated = truncated;
    }

    static MalformedStream truncation() {
        return new MalformedStream("the compressed data ends early", true);
    }

    /** Whether the input ran out, so that more of it might have decoded. */
    public boolean truncated() {
        return truncated;
    }
}
