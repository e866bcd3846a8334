package io.github.unrman.rman.envelope;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a bare stream's first prefix from destroyed plain blocks, where the piece alone cannot: with one chunk there is no
 * distance to measure. Slots are a prefix if another piece has the same bytes before its first chunk, but for the lengths.
 */
public final class SharedPrefix {
    private static final int MAX_PIECES_ASKED = 8;

    private SharedPrefix() {}

    /** The framing with the slots before it that other pieces show to be its prefix, or as it was. */
    public static @Nullable Framing takenInto(@Nullable Framing framing, StoredFile file, List<StoredFile> others) {
        if (framing == null || framing.carrier().header() > 0) {
            return framing;
        }
        int slots = new PrefixSlots(file.bytes(), file.format()).unframedBefore(framing);
        if (slots == 0) {
            return framing;
        }
        Framing longer = framing.fromEarlierSlot(slots, file.format());
        int length = (int) longer.start() + longer.prefix();
        byte[] own = beforeFirstChunk(file, longer, length);
        boolean shared = others.stream()
                .filter(other -> other.head().kind() == FileStart.Kind.PIECE)
                // A copy would repeat damage too.
                .filter(other ->
                        !Arrays.equals(other.head().header(), file.head().header()))
                .limit(MAX_PIECES_ASKED)
                .anyMatch(other -> precedesFirstChunk(own, other));
        return shared ? longer : framing;
    }

    private static boolean precedesFirstChunk(byte[] prefix, StoredFile other) {
        Framing framing = FramingSearch.findFurther(other);
        if (framing == null || framing.carrier().header() > 0) {
            return false;
        }
        byte[] theirs = beforeFirstChunk(other, framing, prefix.length);
        return theirs.length == prefix.length
                && IntStream.range(0, prefix.length)
                                .filter(at -> prefix[at] != theirs[at])
                                .count()
                        <= PrefixSlots.LENGTH_BYTES;
    }

    private static byte[] beforeFirstChunk(StoredFile file, Framing framing, int length) {
        long chunk = framing.firstSlot() * file.format().size() + framing.start() + framing.prefix();
        return chunk < length ? new byte[0] : file.bytes().copy(chunk - length, length);
    }
}
