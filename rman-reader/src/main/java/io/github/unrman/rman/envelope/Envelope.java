package io.github.unrman.rman.envelope;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How one piece stores its blocks: the part of its set's facts that is found from that piece alone.
 *
 * @param framing null if the piece is not compressed
 */
public record Envelope(BlockFormat format, @Nullable Framing framing) implements Serializable {
    /** Longer chunks are read as streams, on one thread. */
    public static final int MAX_CHUNK_BYTES = 5 << 20;

    /** A log has no length that could be trusted before it is read, so its wrapper may expand only this many times. */
    public static final int MAX_LOG_EXPANSION = 2000;

    /** The flaw of a piece that has neither plain blocks nor a stream that proves itself. */
    public static final String UNREADABLE = "it looks encrypted, or compressed in a way that unrman does not know"
            + " (tried: plain blocks; KGC, bzip2, zlib, Zstandard, deflate and LZO, bare and in carrier blocks)."
            + " RMAN's own encryption cannot be read, and RMAN applies it to every compressed backup of an encrypted tablespace;"
            + " an image copy or an uncompressed backup with RMAN's encryption off can be read with the wallet";

    @Override
    public String toString() {
        return format + ", " + (framing == null ? "not compressed" : framing.toString());
    }
}
