package io.github.unrman.rman.index;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The last few stretches that one thread's share of a long scan has read. They stay out of the shared cache, where the
 * collector would copy each. The arrays of plain ones are used again.
 */
public final class Passage {
    private final Deque<StretchReader.Blocks> recent = new ArrayDeque<>();
    private final int capacity;
    private long bytesToShare;

    /**
     * @param walks how many use it, each of which may look one stretch further than the others
     * @param bytesToShare so much of its start is cached after all, for the share before it ends there
     */
    Passage(int walks, long bytesToShare) {
        capacity = walks + 1;
        this.bytesToShare = bytesToShare;
    }

    StretchReader.@Nullable Blocks find(long position) {
        for (StretchReader.Blocks blocks : recent) {
            if (blocks.stretch().position() == position) {
                return blocks;
            }
        }
        return null;
    }

    boolean isAtStart() {
        return bytesToShare > 0;
    }

    void shared(StretchReader.Blocks blocks) {
        bytesToShare -= blocks.data().length;
    }

    /** Gives up the array of the oldest stretch, if there is no room for another. */
    byte @Nullable [] spareArray() {
        return recent.size() < capacity ? null : recent.removeLast().data();
    }

    void add(StretchReader.Blocks blocks) {
        recent.addFirst(blocks);
    }

    Iterable<StretchReader.Blocks> last() {
        return recent;
    }
}
