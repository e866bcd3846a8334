package io.github.unrman.rman.io;

/** The first {@code length} bytes of one content, and then all of another. */
public record JoinedBytes(Bytes head, long length, Bytes rest) implements Bytes {
    @Override
    public int read(long position, byte[] into, int offset, int wanted) {
        int fromHead = (int) Math.max(0, Math.min(wanted, length - position));
        int count = fromHead == 0 ? 0 : head.read(position, into, offset, fromHead);
        if (count < fromHead || count == wanted) {
            return count;
        }
        return count + rest.read(position + count - length, into, offset + count, wanted - count);
    }

    @Override
    public boolean forwardOnly() {
        return head.forwardOnly() || rest.forwardOnly();
    }

    @Override
    public long nextRestart(long position) {
        return position <= length ? position : length + rest.nextRestart(position - length);
    }
}
