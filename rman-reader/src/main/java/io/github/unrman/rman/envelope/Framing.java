package io.github.unrman.rman.envelope;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.io.Bytes;
import java.io.Serializable;
import java.util.Arrays;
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
                && !announcesChunk(Arrays.copyOf(rest, restOfSlot))
                && Codec.byMagic(rest, prefix, rest.length) != codec
                && (file.wrapper() != null || file.source().size() <= beyond)
                && !goesOnAfter(file.bytes(), format, chunkEnd, file.head().declaredSlots());
    }

    /** Whether what is left of a prefix, as in a piece that is cut there, gives the length of another chunk. */
    private boolean announcesChunk(byte[] rest) {
        long length = lengthField == null ? 0 : lengthField.read(Arrays.copyOf(rest, prefix), 0);
        return length > 0 && length <= Envelope.MAX_CHUNK_BYTES;
    }

    /**
     * Whether a slot after a chunk's last holds more of the stream. A long prefix passes for padding, and the chunk behind
     * it need not decode: it may be damaged, or only the earlier ones fit into carriers with a wrong header length.
     *
     * @param slots the piece's length, beyond which a copy may hold anything, or 0
     */
    boolean goesOnAfter(Bytes piece, BlockFormat format, long chunkEnd, long slots) {
        int size = format.size();
        long lastSlot = firstSlot + (chunkEnd - 1) / perSlot(format);
        byte[] last = Arrays.copyOf(piece.copy(lastSlot * size, size), size);
        for (long slot = lastSlot + 1; (slot - lastSlot) * size <= 2 * FramingTrial.LONGEST_PREFIX; slot++) {
            byte[] next = piece.copy(slot * size, size);
            if (next.length < size || slot == slots) {
                break;
            }
            // What repeats the last carrier may be a header.
            int fresh = 0;
            for (int at = CacheHeader.SIZE; at < size - CacheHeader.TAIL_SIZE; at++) {
                fresh += next[at] == 0 || next[at] == last[at] ? 0 : 1;
            }
            Block block = format.at(next, 0);
            if (fresh > END_MARK_BYTES
                    && (CacheHeader.type(block) == CacheHeader.type(format.at(last, 0))
                            || StoredBlock.of(block).kind() == StoredBlock.Kind.DAMAGED)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public String toString() {
        return codec + " from block " + firstSlot + carrier + (prefix == 0 ? "" : ", " + prefix + "-byte prefixes");
    }
}
