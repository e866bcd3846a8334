package io.github.unrman.decoder.lob;

import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import java.io.Serializable;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The LOB indexes that a scan has needed so far. Its threads share them, and another process starts afresh. */
public final class LobIndexes implements Serializable {
    private static final long serialVersionUID = 1L;

    private transient @Nullable IdentityHashMap<SegmentRef, LobIndex> opened;

    synchronized LobIndex of(SegmentSource source, SegmentRef segment) {
        if (opened == null) {
            opened = new IdentityHashMap<>();
        }
        return opened.computeIfAbsent(segment, key -> new LobIndex(source, key));
    }
}
