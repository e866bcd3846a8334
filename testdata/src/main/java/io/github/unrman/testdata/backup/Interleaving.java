package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The order of a set's blocks: runs from a few open files in turn, a waiting file taking over from one that ends. */
final class Interleaving {
    private final Deque<Member> waiting;
    private final Deque<Member> open = new ArrayDeque<>();
    private final int width;
    private final int runBlocks;
    private int run;

    Interleaving(List<Member> members, int width, int runBlocks) {
        waiting = new ArrayDeque<>(members);
        waiting.removeIf(member -> member.remaining() == 0);
        this.width = width;
        this.runBlocks = runBlocks;
    }

    /** The file whose block {@link #next} gives. */
    Member current() {
        while (open.size() < width && !waiting.isEmpty()) {
            open.add(waiting.remove());
        }
        return open.element();
    }

    ByteBuffer next() throws IOException {
        Member member = current();
        ByteBuffer block = member.next();
        if (++run == runBlocks || member.remaining() == 0) {
            run = 0;
            open.remove();
            if (member.remaining() > 0) {
                open.add(member);
            }
        }
        return block;
    }
}
