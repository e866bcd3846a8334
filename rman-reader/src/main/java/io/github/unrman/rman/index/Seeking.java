package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.StoredFile;

/**
 * From which sizes pieces are sought in, and not read through. Seeking costs some megabytes in any piece, on one thread.
 *
 * @param stretchBytes how much of an uncompressed piece is read at a time
 */
public record Seeking(long leastPlainBytes, long leastCompressedBytes, int stretchBytes) {
    public static final Seeking USUAL = new Seeking(64 << 20, 8 << 20, 256 << 10);
    public static final Seeking NEVER = new Seeking(Long.MAX_VALUE, Long.MAX_VALUE, USUAL.stretchBytes);

    /** Even in the smallest pieces, and in steps to match. */
    public static final Seeking ALWAYS = new Seeking(0, 0, 32 << 10);

    /** Whether a piece of either kind may be large enough. A wrapper can only be read forward. */
    public boolean mayApplyTo(StoredFile file) {
        return file.head().kind() == FileStart.Kind.PIECE
                && file.wrapper() == null
                && !file.bytes().forwardOnly()
                && file.format().size() >= BlockFormat.SMALLEST_IN_DATAFILES
                && file.source().size() >= leastCompressedBytes;
    }
}
