package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Block 1 of a piece. It holds its set's stamp and count and its own number, at offsets that only comparison with
 * other pieces can show. Source: the comments of Oracle's dbmsbkrs.sql, and ORA-19609.
 */
public final class PieceHeader implements Comparable<PieceHeader> {
    /** The fields before this offset are known, and none of them tells sets apart. */
    static final int FIRST_UNKNOWN = CacheHeader.SIZE;

    private final StoredFile file;
    private final Block fields;
    private final boolean hasOwnSize;
    private final @Nullable PieceName name;
    private @Nullable Directory directory;

    public PieceHeader(StoredFile file) {
        this.file = file;
        fields = file.head().block().copy();
        Arrays.fill(fields.data(), 0, FIRST_UNKNOWN, (byte) 0);
        long slots = file.head().declaredSlots() > 0
                ? file.head().declaredSlots()
                : file.source().size() / file.format().size();
        hasOwnSize = fields.u32(FileStart.OWN_SIZE) == slots - file.head().slot();
        PieceName parsed = PieceName.parse(file.name());
        name = parsed != null && parsed.stampOffset(fields) >= 0 ? parsed : null;
    }

    public synchronized Directory directory() {
        if (directory == null) {
            directory = Directory.of(file);
        }
        return directory;
    }

    public StoredFile file() {
        return file;
    }

    /** The name, if the header bears it out. */
    @Nullable
    PieceName name() {
        return name;
    }

    Block fields() {
        return fields;
    }

    int length() {
        return fields.size();
    }

    int u16(int at) {
        return at + Short.BYTES <= length() ? fields.u16(at) : 0;
    }

    long u32(int at) {
        return at + Integer.BYTES <= length() ? fields.u32(at) : 0;
    }

    /** The first offset from {@code from} at which two headers differ, or -1. */
    int mismatch(PieceHeader other, int from) {
        byte[] mine = fields.data();
        byte[] theirs = other.fields.data();
        int common = Math.min(mine.length, theirs.length);
        int at = from < common ? Arrays.mismatch(mine, from, common, theirs, from, common) : -1;
        if (at >= 0) {
            int afterSize = FileStart.OWN_SIZE + Integer.BYTES;
            // In one header alone the word may equal the size by chance.
            boolean inSizes =
                    hasOwnSize && other.hasOwnSize && from + at >= FileStart.OWN_SIZE && from + at < afterSize;
            return inSizes ? mismatch(other, afterSize) : from + at;
        }
        byte[] longer = mine.length > common ? mine : theirs;
        for (at = Math.max(from, common); at < longer.length; at++) {
            if (longer[at] != 0) {
                return at;
            }
        }
        return -1;
    }

    /** Whether the headers agree outside the 16-bit field at this offset. */
    boolean agreesAround(PieceHeader other, int at) {
        int first = mismatch(other, 0);
        return first < 0 || (first >= at && mismatch(other, at + Short.BYTES) < 0);
    }

    /** Whether the two may belong to one set. */
    boolean akin(PieceHeader other) {
        if (name != null && other.name != null && name.set().equals(other.name.set())) {
            return true;
        }
        int first = mismatch(other, 0);
        return first < 0 || mismatch(other, first + Short.BYTES) < 0;
    }

    /** Longer files come first. */
    @Override
    public int compareTo(PieceHeader other) {
        return Long.compare(other.file.source().size(), file.source().size());
    }
}
