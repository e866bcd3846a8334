package io.github.unrman.rman.io;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The most recently used values, up to a total size. It is safe for many threads. */
public final class Recent<V> {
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

    private record Sized<V>(V value, int bytes) {}

    private final Map<Key, Sized<V>> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long room;

    public Recent(long budget) {
        room = budget;
    }

    public synchronized @Nullable V get(Object owner, long position) {
        Sized<V> entry = entries.get(new Key(owner, position));
        return entry == null ? null : entry.value;
    }

    public synchronized void clear() {
        for (Sized<V> entry : entries.values()) {
            room += entry.bytes + ENTRY_OVERHEAD;
        }
        entries.clear();
    }

    public synchronized void put(Object owner, long position, V value, int bytes) {
        if (entries.putIfAbsent(new Key(owner, position), new Sized<>(value, bytes)) == null) {
            room -= bytes + ENTRY_OVERHEAD;
        }
        for (Iterator<Sized<V>> oldest = entries.values().iterator(); room < 0; oldest.remove()) {
            room += oldest.next().bytes + ENTRY_OVERHEAD;
        }
    }
}
