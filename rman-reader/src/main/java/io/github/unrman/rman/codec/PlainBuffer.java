package io.github.unrman.rman.codec;

/** A unit that is decoded whole and then handed out in parts. */
final class PlainBuffer {
    private byte[] bytes = new byte[0];
    private int length;
    private int delivered;

    /** An array to decode {@code capacity} bytes into. */
    byte[] reserve(int capacity) {
        if (bytes.length < capacity) {
            bytes = new byte[capacity + capacity / 8];
        }
        return bytes;
    }

    /** Starts handing out the array's first {@code count} bytes. */
    void backup(int count) {
        length = count;
        delivered = 0;
    }

    int read(byte[] plain, int offset, int wanted) {
        if (delivered == length) {
            return -1;
        }
        int count = Math.min(wanted, length - delivered);
        System.arraycopy(bytes, delivered, plain, offset, count);
        delivered += count;
        return count;
    }
}
