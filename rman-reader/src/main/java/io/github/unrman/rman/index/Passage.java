package io.github.unrman.rman.index;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The last few plain stretches that one thread's long scan of a piece has read. Their arrays are used again, so they stay
 * in the processor's cache, and push nothing out of the shared one.
 */
public final class Passage {
    private final Deque<StretchReader.Blocks> recent = new ArrayDeque<>();
    private final int capacity;

    /** Each of the walks that share it may look one stretch further than the others. */
    public Passage(int walks) {
        capacity = walks + 1;
    }

    StretchReader.@Nullable Blocks find(long position) {
        for (StretchReader.Blocks blocks : recent) {
            if (blocks.stretch().position() == position) {
                return blocks;
            }
        }
        return null;
    }

    /** Gives up the array of the oldest stretch, if there is no room for another. */
    byte @Nullable [] spareArray() {
        return recent.size() < capacity ? null : recent.removeLast().data();
    }

    void add(StretchReader.Blocks blocks) {
        recent.addFirst(blocks);
    }
}
