package io.github.unrman.rman.io;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The most recently used arrays, up to a total size. It is safe for many threads. */
public final class RecentBytes<O> {
    private static final int ENTRY_OVERHEAD = 96;

    // Not a record, whose generated methods take tens of milliseconds to link.
    private static final class Key {
        private final Object owner;
        private final long position;

        Key(Object owner, long position) {
            this.owner = owner;
            this.position = position;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && key.owner == owner && key.position == position;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(owner) + Long.hashCode(position * 0x9E3779B97F4A7C15L);
        }
    }

    private final Map<Key, byte[]> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long room;

    public RecentBytes(long budget) {
        room = budget;
    }

    public synchronized byte @Nullable [] get(O owner, long position) {
        return entries.get(new Key(owner, position));
    }

    public synchronized void put(O owner, long position, byte[] value) {
        if (entries.putIfAbsent(new Key(owner, position), value) == null) {
            room -= value.length + ENTRY_OVERHEAD;
        }
        for (Iterator<byte[]> oldest = entries.values().iterator(); room < 0; oldest.remove()) {
            room += oldest.next().length + ENTRY_OVERHEAD;
        }
    }
}
