package io.github.unrman.rman.index;

import io.github.unrman.block.source.Spool;
import io.github.unrman.model.Source;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.io.Bytes;
import io.github.unrman.rman.io.JoinedBytes;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.rman.io.Turnstile;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A stored file with its index, and its slots as if none were compressed. */
public final class IndexedPiece {
    private final StoredFile file;
    private final PieceIndex index;
    private final @Nullable PieceMap map;
    private final @Nullable Source plain;
    private final Bytes stored;
    private final Bytes slots;
    private final RoaringBitmap damagedSlots = new RoaringBitmap();
    private final Turnstile turnstile = new Turnstile();

    /** With a map, the index is only a survey's, and blocks are read through the map and not by their slots. */
    public IndexedPiece(StoredFile file, PieceIndex index, @Nullable PieceMap map, StreamCache cache) {
        this.map = map;
        this.file = file;
        this.index = index;
        Framing framing = index.envelope().framing();
        if (framing == null) {
            plain = file.wrapper() == null ? file.source() : null;
            stored = file.bytes();
            slots = stored;
        } else {
            StreamBytes stream =
                    new StreamBytes(framing.payload(file.bytes(), format()), framing, index.stretches(), cache);
            JoinedBytes decoded = new JoinedBytes(file.bytes(), framing.firstSlot() * format().size(), stream);
            Spool.Copy copy = cache.whole(framing);
            plain = copy;
            if (copy == null
                    && map == null
                    && stream.forwardOnly()
                    && index.logs().isEmpty()) {
                copy = cache.spool().ofStream(stream.length());
            }
            stored = decoded;
            slots = copy == null ? decoded : new SpooledBytes(decoded, stream, copy);
        }
        for (DamagedSlots damage : index.damage()) {
            damagedSlots.add(damage.firstSlot(), damage.lastSlot() + 1);
        }
    }

    public StoredFile file() {
        return file;
    }

    public String name() {
        return file.name();
    }

    public PieceIndex index() {
        return index;
    }

    /** Null if it was read through. */
    public @Nullable PieceMap map() {
        return map;
    }

    public BlockFormat format() {
        return index.envelope().format();
    }

    public Bytes slots() {
        return slots;
    }

    /** The same without any copy, to cut splits by. They must not depend on the room that there is for one. */
    public Bytes stored() {
        return stored;
    }

    /** A file that holds its slots as they are, or null if they must be decoded. */
    public @Nullable Source plain() {
        return plain;
    }

    public boolean isCompressed() {
        return file.wrapper() != null || index.envelope().framing() != null;
    }

    public boolean isDamaged(long slot) {
        return damagedSlots.contains((int) slot);
    }

    /** What scans pass through if the slots can only be read forward. */
    public Turnstile turnstile() {
        return turnstile;
    }
}
