package io.github.unrman;

import io.github.unrman.model.Source;
import io.github.unrman.rman.Backups;
import io.github.unrman.rman.IndexStore;
import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The indexes of some pieces, which can be built in separate processes and merged. They hold no rows. */
public final class Indexes implements Serializable {
    private static final long serialVersionUID = 1L;

    private final ConcurrentHashMap<String, byte[]> entries = new ConcurrentHashMap<>();

    private Indexes() {}

    /** Indexes one file on the calling thread. A file that is no backup has no index. */
    public static Indexes of(Source source) {
        Indexes indexes = new Indexes();
        Backups.index(source, 1, indexes.store());
        return indexes;
    }

    /** Several sets of indexes as one, for {@link OpenOptions#indexes}. */
    public static Indexes merge(Collection<Indexes> parts) {
        Indexes merged = new Indexes();
        parts.forEach(part -> merged.entries.putAll(part.entries));
        return merged;
    }

    IndexStore store() {
        return new IndexStore() {
            @Override
            public byte @Nullable [] get(String key) {
                return entries.get(key);
            }

            @Override
            public void put(String key, byte[] entry) {
                entries.put(key, entry);
            }
        };
    }
}
