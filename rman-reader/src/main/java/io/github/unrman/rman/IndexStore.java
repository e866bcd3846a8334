package io.github.unrman.rman;

import org.jspecify.annotations.Nullable;

/**
 * Keeps the indexes of pieces from one run to the next. Entries check themselves, so a store may lose, keep or garble
 * them at the cost of time alone. It is called from many threads, and must not throw.
 */
public interface IndexStore {
    IndexStore NONE = new IndexStore() {
        @Override
        public byte @Nullable [] get(String key) {
            return null;
        }

        @Override
        public void put(String key, byte[] entry) {}
    };

    byte @Nullable [] get(String key);

    void put(String key, byte[] entry);
}
