package io.github.unrman.block.redo;

import io.github.unrman.model.Source;
import org.jspecify.annotations.Nullable;

/** Takes compressed pieces of logs as they are indexed, so that replaying them does not decode them again. */
public interface LogSpool {
    LogSpool NONE = first -> null;

    /** A piece as if it were not compressed. */
    interface Copy extends Source {
        void append(byte[] data, int from, int end);
    }

    /** An empty copy for a piece that starts with this log, or null if that is not worth the room. */
    @Nullable
    Copy open(LogHeader first);
}
