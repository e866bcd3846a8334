package io.github.unrman.rman.io;

import io.github.unrman.model.Source;

/** The bytes of a file as it is stored. */
public record SourceBytes(Source source) implements Bytes {
    @Override
    public int read(long position, byte[] into, int offset, int length) {
        int count = (int) Math.max(0, Math.min(length, source.size() - position));
        if (count > 0) {
            source.read(position, into, offset, count);
        }
        return count;
    }
}
