package io.github.unrman.s3;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.nio.ByteBuffer;

/** One version of an object. */
record ObjectSource(StoredObject object, PageCache cache) implements Source {
    @Override
    public String name() {
        return object.location().toString();
    }

    @Override
    public long size() {
        return object.size();
    }

    @Override
    public String identity() {
        return name() + " " + size() + " " + object.tag().replace("\"", "");
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        read(position, ByteBuffer.wrap(into, offset, length));
    }

    @Override
    public void read(long position, ByteBuffer into) {
        if (into.hasRemaining() && position > size() - into.remaining()) {
            throw Refusal.of(
                    Reason.DAMAGED,
                    name() + " ends before byte " + (position + into.remaining()) + "; it is cut short");
        }
        for (long at = position; into.hasRemaining(); ) {
            at += cache.copy(object, at, into);
        }
    }
}
