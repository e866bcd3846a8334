package io.github.unrman.rman.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Compressed bytes, read forward through a reusable window. Decoders look ahead freely but move the position only
 * over what they use, so the caller can go on with whatever follows a stream.
 */
public final class Input {
    /** Where the bytes come from. Its exceptions pass through the decoders unchanged. */
    @FunctionalInterface
    public interface Feed {
        /** Writes the next 1 to {@code length} bytes and returns their count, or -1 at the end. */
        int read(byte[] into, int offset, int length);
    }

    /** Room after the window's bytes, so that a decoder may load whole words and check for the end afterwards. */
    static final int SLACK = 256;

    // Pulls start small, so that a failed trial copies little.
    private static final int FIRST_PULL = 1024;
    private static final int LARGEST_PULL = 64 * 1024;

    private Feed feed = (into, at, length) -> -1;
    private byte[] window = new byte[0];
    private long windowPosition;
    private int offset;
    private int limit;
    private int pull;
    private boolean ended = true;

    /** Starts over on a feed, whose first byte gets the given position. */
    public Input open(Feed source, long position) {
        feed = source;
        windowPosition = position;
        offset = 0;
        limit = 0;
        pull = FIRST_PULL;
        ended = false;
        return this;
    }

    /** Starts over on part of an array. Positions are its indexes. */
    public Input open(byte[] data, int from, int end) {
        ByteBuffer rest = ByteBuffer.wrap(data, from, end - from);
        return open(
                (into, at, length) -> {
                    int count = Math.min(length, rest.remaining());
                    rest.get(into, at, count);
                    return count == 0 ? -1 : count;
                },
                from);
    }

    /** The position of the next unused byte. */
    public long position() {
        return windowPosition + offset;
    }

    /** Copies the next bytes without using them. Returns their count, less than {@code length} only at the end. */
    public int peek(byte[] into, int at, int length) {
        int count = Math.min(length, fill(length));
        System.arraycopy(window, offset, into, at, count);
        return count;
    }

    /** Moves forward to a position. Returns false, and stops at the end, if the input is shorter. */
    public boolean skipTo(long target) {
        if (target < position()) {
            throw new IllegalArgumentException("position " + target + " is behind " + position());
        }
        while (target > windowPosition + limit) {
            offset = limit;
            if (fill(1) == 0) {
                return false;
            }
        }
        offset = (int) (target - windowPosition);
        return true;
    }

    /** Brings {@code wanted} unused bytes into the window, or all that are left. Returns how many it now holds. */
    int fill(int wanted) {
        if (limit - offset < wanted && !ended) {
            makeRoom(wanted + pull + SLACK);
            while (limit < wanted && !ended) {
                int count = feed.read(window, limit, pull);
                ended = count < 0;
                limit += Math.max(count, 0);
            }
            pull = Math.min(2 * pull, LARGEST_PULL);
        }
        return limit - offset;
    }

    private void makeRoom(int capacity) {
        System.arraycopy(window, offset, window, 0, limit - offset);
        windowPosition += offset;
        limit -= offset;
        offset = 0;
        if (window.length < capacity) {
            window = Arrays.copyOf(window, capacity);
        }
    }

    /** The window's array, valid until the next {@link #fill}. */
    byte[] window() {
        return window;
    }

    /** The index in the window of the next unused byte. */
    int offset() {
        return offset;
    }

    /** Uses bytes that {@link #fill} has brought. */
    void advance(int count) {
        offset += count;
    }
}
