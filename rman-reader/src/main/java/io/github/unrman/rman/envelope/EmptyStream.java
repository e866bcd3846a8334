package io.github.unrman.rman.envelope;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.Decoder;
import io.github.unrman.rman.codec.Input;
import io.github.unrman.rman.codec.MalformedStream;

/** Recognises a compressed piece with nothing in it, as for a section of a file that has no blocks to store. */
public final class EmptyStream {

    private static final int LONGEST = 32;

    private EmptyStream() {}

    /**
     * The slot of a stream that decodes to nothing, or -1. That is weak proof, so the slot must also be the only one
     * that could be a datafile's, and have only zeros after the stream.
     */
    public static long slot(StoredFile piece) {
        long last = Directory.of(piece).lastSlot(piece);
        if (isIn(piece, last + 1, Codec.values())) {
            return last + 1;
        }
        // Its carrier may pass for the directory, but so may a whole stream's: the end of one has no magic.
        return isIn(piece, last, Codec.KGC, Codec.BZIP2, Codec.ZLIB, Codec.ZSTD) ? last : -1;
    }

    private static boolean isIn(StoredFile piece, long slot, Codec... codecs) {
        BlockFormat format = piece.format();
        byte[] data = piece.bytes().copy(slot * format.size(), 2 * format.size());
        if (data.length < format.size() || !mayBeCarrier(StoredBlock.of(format.at(data, 0)))) {
            return false;
        }
        int end = format.size() - CacheHeader.TAIL_SIZE;
        while (end > 0 && data[end - 1] == 0) {
            end--;
        }
        StoredBlock next = data.length < 2 * format.size() ? null : StoredBlock.of(format.at(data, format.size()));
        boolean alone = next == null
                || isPadding(next)
                || isTrailer(next, slot + 2 - piece.head().slot());
        for (int at = Math.max(0, end - LONGEST); alone && at < end; at++) {
            for (Codec codec : codecs) {
                if (decodesToNothing(codec, data, at, end)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean mayBeCarrier(StoredBlock block) {
        return block.kind() == StoredBlock.Kind.DAMAGED || isPadding(block);
    }

    /** A trailer may have any type and an SCN, but has the number of its place. */
    private static boolean isTrailer(StoredBlock block, long place) {
        return block.kind() == StoredBlock.Kind.DATA && block.number() == place && block.relativeFile() == 0;
    }

    private static boolean isPadding(StoredBlock block) {
        return switch (block.kind()) {
            case ZERO, OTHER -> true;
            case DATA -> !block.familiar();
            default -> false;
        };
    }

    private static boolean decodesToNothing(Codec codec, byte[] data, int at, int end) {
        if (codec != Codec.DEFLATE && codec != Codec.LZO && Codec.byMagic(data, at, end) != codec) {
            return false;
        }
        try (Decoder decoder = codec.newDecoder()) {
            Input input = new Input().open(data, at, Math.min(data.length, end + LONGEST));
            decoder.start(input);
            return decoder.read(new byte[1], 0, 1) < 0 && input.position() >= end;
        } catch (MalformedStream e) {
            return false;
        }
    }
}
