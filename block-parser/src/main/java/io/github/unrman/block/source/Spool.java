package io.github.unrman.block.source;

import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.model.Source;
import org.jspecify.annotations.Nullable;

/** Room for compressed pieces as they are decoded, so that they need not be decoded again. */
public interface Spool {
    Spool NONE = new Spool() {};

    /** A piece as if it were not compressed, or its start. */
    interface Copy extends Source {
        /** Once it is out of room, it takes no more, and one of logs is emptied. */
        void append(byte[] data, int from, int end);
    }

    /** An empty copy for a piece that starts with this log, or null if that is not worth the room. */
    default @Nullable Copy ofLogs(LogHeader first) {
        return null;
    }

    /** The same for a piece of datafiles that has no restart points, and at least so many plain bytes. */
    default @Nullable Copy ofStream(long bytes) {
        return null;
    }
}
