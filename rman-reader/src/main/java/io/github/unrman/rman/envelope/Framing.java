package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.io.Bytes;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a piece holds its compressed data: plain blocks, then chunks, perhaps cut into carrier blocks. The payload is
 * what remains without the carriers' headers and tails.
 *
 * @param firstSlot the slot in which the payload starts
 * @param start the payload byte at which the first chunk's prefix starts; negative if that is before the first slot
 * @param prefix the count of bytes before each chunk
 * @param lengthField where the prefix gives the chunk's stored length, if it does
 */
public record Framing(
        Codec codec,
        long firstSlot,
        Carrier carrier,
        long start,
        int prefix,
        @Nullable LengthField lengthField) implements Serializable {
    private static final int END_MARK_BYTES = 16;
    private static final int MAX_TRAILING_BYTES = 8 << 20;

    /** A stream that gives this much beside its useful blocks expands without end. */
    public static final long MAX_WASTE_BYTES = 64 << 20;

    /** The bytes at the two ends of each slot that are not payload, and whether the slot has a block's checksum. */
    public record Carrier(int header, int tail, boolean checked) implements Serializable {
        static final Carrier NONE = new Carrier(0, 0, false);

        /** The carriers with a header of this length that a slot could be. */
        static List<Carrier> candidates(Block slot, int header) {
            boolean checked = CacheHeader.hasChecksum(slot) && CacheHeader.computedChecksum(slot) == 0;
            Carrier withTail = new Carrier(header, CacheHeader.TAIL_SIZE, checked);
            return CacheHeader.isFramed(slot) ? List.of(withTail) : List.of(new Carrier(header, 0, checked), withTail);
        }

        @Override
        public String toString() {
            return header == 0
                    ? ""
                    : " in carriers with a " + header + "-byte header" + (tail == 0 ? "" : " and a tail");
        }
    }

    /** A 32-bit field at an offset in the prefix. Its value less {@code excess} is the compressed length. */
    public record LengthField(int offset, boolean bigEndian, int excess) implements Serializable {
        public long read(byte[] data, int prefixStart) {
            return Block.of(data, bigEndian).u32(prefixStart + offset) - excess;
        }
    }

    Framing(Codec codec, long firstSlot, Carrier carrier, int prefix) {
        this(codec, firstSlot, carrier, 0, prefix, null);
    }

    /** The same first chunk, with another distance between chunks. */
    Framing withPrefix(int bytes) {
        return new Framing(codec, firstSlot, carrier, start + prefix - bytes, bytes, null);
    }

    /** Takes in the earlier slots that the first prefix fills, if it starts where one does. */
    Framing fromStartOfPrefix(BlockFormat format) {
        long slots = -start / perSlot(format);
        return start < 0 && start % perSlot(format) == 0 && slots < firstSlot
                ? new Framing(codec, firstSlot - slots, carrier, prefix)
                : this;
    }

    /** The same chunks, in a payload that starts some slots earlier. */
    Framing fromEarlierSlot(int slots, BlockFormat format) {
        return new Framing(codec, firstSlot - slots, carrier, start + (long) slots * perSlot(format), prefix, null);
    }

    Framing with(LengthField field) {
        return new Framing(codec, firstSlot, carrier, start, prefix, field);
    }

    public Bytes payload(Bytes piece, BlockFormat format) {
        return new Payload(piece, format, this);
    }

    /** The count of payload bytes in one slot. */
    public int perSlot(BlockFormat format) {
        return format.size() - carrier.header - carrier.tail;
    }

    /** Whether only padding follows: zeros to the end of the slot, bar an end mark, and then not much. */
    public boolean endsAt(StoredFile file, Bytes payload, long chunkEnd) {
        BlockFormat format = file.format();
        int perSlot = perSlot(format);
        int mark = prefix + END_MARK_BYTES;
        int restOfSlot = (int) ((perSlot - chunkEnd % perSlot) % perSlot);
        byte[] rest = payload.copy(chunkEnd, Math.max(restOfSlot, mark));
        for (int at = mark; at < rest.length; at++) {
            if (rest[at] != 0) {
                return false;
            }
        }
        boolean inSlot = rest.length >= restOfSlot;
        long beyond = (firstSlot + chunkEnd / perSlot) * format.size() + MAX_TRAILING_BYTES;
        return inSlot
                && Codec.byMagic(rest, prefix, rest.length) != codec
                && (file.wrapper() != null || file.source().size() <= beyond)
                && !hasChunkAfter(payload, chunkEnd, format);
    }

    /** Under a wrong header length, chunks that fit into one carrier decode, and a long prefix then passes for padding. */
    private boolean hasChunkAfter(Bytes payload, long chunkEnd, BlockFormat format) {
        byte[] rest = codec == Codec.LZO || codec == Codec.DEFLATE
                ? new byte[0]
                : payload.copy(chunkEnd, 2 * FramingTrial.LONGEST_PREFIX);
        boolean found = false;
        for (int at = 0; !found && at <= rest.length - ChunkStart.BYTES; at++) {
            found = ChunkStart.mayBe(codec, rest, at, format) && ChunkStart.opens(codec, rest, at, format);
        }
        return found;
    }

    @Override
    public String toString() {
        return codec + " from block " + firstSlot + carrier + (prefix == 0 ? "" : ", " + prefix + "-byte prefixes");
    }
}
