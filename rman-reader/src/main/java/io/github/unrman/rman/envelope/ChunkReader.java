package io.github.unrman.rman.envelope;

import io.github.unrman.rman.codec.BlockDecoder;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.Decoder;
import io.github.unrman.rman.codec.Input;
import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.io.Bytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a payload unit by unit. A unit is the least that can be decoded alone: a chunk, or one block of a KGC or
 * bzip2 stream. Its place is the bit offset in the payload of a chunk's first byte or of a block's marker.
 */
public final class ChunkReader implements AutoCloseable {
    private final Input input = new Input();
    private final Bytes payload;
    private final Framing framing;
    private final @Nullable BlockDecoder blocks;
    private final @Nullable Decoder chunks;
    private long fed;
    private long next = -1;
    private long chunkEnd = -1;

    public ChunkReader(Bytes payload, Framing framing) {
        this.payload = payload;
        this.framing = framing;
        Codec codec = framing.codec();
        blocks = codec.hasBlocks() ? codec.newBlockDecoder() : null;
        chunks = codec.hasBlocks() ? null : codec.newDecoder();
    }

    /**
     * The place of the first unit in the chunk whose prefix starts at a byte.
     *
     * @throws MalformedStream if no such chunk starts there
     */
    public long firstUnit(long chunk) {
        long start = chunk + framing.prefix();
        if (blocks == null) {
            return start * Byte.SIZE;
        }
        seek(start);
        return blocks.firstBlock(input);
    }

    /** Starts on a unit. This and the reads that follow throw {@link MalformedStream} if it is not sound. */
    public void start(long unit) {
        seek(unit / Byte.SIZE);
        chunkEnd = -1;
        if (blocks != null) {
            next = blocks.decode(input, unit);
        } else {
            Objects.requireNonNull(chunks).start(input);
        }
    }

    /** Reads the unit's next 1 to {@code length} plain bytes, or returns -1 at its end. */
    public int read(byte[] into, int offset, int length) {
        if (blocks == null) {
            int count = Objects.requireNonNull(chunks).read(into, offset, length);
            chunkEnd = count < 0 ? input.position() : -1;
            return count;
        }
        int count = blocks.read(into, offset, length);
        if (count < 0 && chunkEnd < 0 && endsStream(blocks)) {
            chunkEnd = input.position();
        }
        return count;
    }

    /** After a unit's last read: the byte after its chunk, or -1 if the chunk goes on with {@link #nextBlock}. */
    public long chunkEnd() {
        return chunkEnd;
    }

    public long nextBlock() {
        return next;
    }

    /** After a unit's last read: the place of the one that would follow. */
    public long nextUnit() {
        return chunkEnd < 0 ? next : firstUnit(chunkEnd);
    }

    /** About how far the payload has been used. */
    public long position() {
        return input.position();
    }

    /** A stream that is cut off right after a sound block leaves that block sound. */
    private boolean endsStream(BlockDecoder decoder) {
        try {
            return decoder.endsStream(input, next);
        } catch (MalformedStream cutOff) {
            return false;
        }
    }

    private void seek(long position) {
        if (position >= input.position() && position < fed) {
            input.skipTo(position);
            return;
        }
        fed = position;
        input.open(this::feed, position);
    }

    private int feed(byte[] into, int offset, int length) {
        int count = payload.read(fed, into, offset, length);
        fed += count;
        return count == 0 ? -1 : count;
    }

    @Override
    public void close() {
        if (chunks != null) {
            chunks.close();
        }
    }
}
