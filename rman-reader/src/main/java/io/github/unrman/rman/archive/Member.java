package io.github.unrman.rman.archive;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Source;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A file within an archive.
 *
 * @param wrapper the compression that its bytes are read through, if any
 */
record Member(
        String name,
        long size,
        String identity,
        Bytes bytes,
        @Nullable String wrapper) implements Source {
    /** The place tells apart two members of one name. */
    static Member of(StoredFile archive, String path, long place, long size, Bytes bytes, @Nullable String wrapper) {
        String name = archive.name() + "/" + path.replaceFirst("^(\\.?/)+", "");
        return new Member(name, size, archive.source().identity() + " member at " + place, bytes, wrapper);
    }

    /** One that the archive holds as it is. */
    static Member slice(StoredFile archive, String path, long start, long size) {
        long held = archive.wrapper() == null
                ? Math.max(0, Math.min(size, archive.source().size() - start))
                : size;
        return of(archive, path, start, held, new Slice(archive.bytes(), start, held), archive.wrapper());
    }

    static Member lostPart(StoredFile archive, String cause) {
        String name = archive.name() + " (an archive that cannot be read to its end: " + cause + ")";
        return new Member(name, 0, archive.source().identity() + " rest", new Slice(archive.bytes(), 0, 0), null);
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        if (bytes.read(position, into, offset, length) < length) {
            throw Refusal.of(Reason.DAMAGED, name + " ends before byte " + (position + length), Remedy.ADD_GOOD_COPY);
        }
    }

    private record Slice(Bytes whole, long start, long size) implements Bytes {
        @Override
        public int read(long position, byte[] into, int offset, int length) {
            return position >= size
                    ? 0
                    : whole.read(start + position, into, offset, (int) Math.min(length, size - position));
        }

        @Override
        public boolean forwardOnly() {
            return whole.forwardOnly();
        }
    }
}
