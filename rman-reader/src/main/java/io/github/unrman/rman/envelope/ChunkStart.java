package io.github.unrman.rman.envelope;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.Decoder;
import io.github.unrman.rman.codec.Input;
import io.github.unrman.rman.codec.MalformedStream;
import java.util.ArrayList;
import java.util.List;

/** Cheap tests of whether a chunk that starts with an Oracle block may begin at an offset. They spare most trials. */
public final class ChunkStart {
    /** The most bytes that a test looks at. */
    public static final int BYTES = 16;

    private static final int STORED = 0;
    private static final int FIXED = 1;
    private static final int DYNAMIC = 2;
    private static final int MAX_LENGTH_CODE_BITS = 7;
    private static final int MAX_EXTRA_CODES = 29;

    private ChunkStart() {}

    /** Whether the codec's chunk may start at the offset, which has {@link #BYTES} bytes after it. */
    public static boolean mayBe(Codec codec, byte[] data, int at, BlockFormat format) {
        return switch (codec) {
            case LZO -> mayBeLzo(data, at, format);
            case DEFLATE -> mayBeDeflate(data, at, format);
            default -> Codec.byMagic(data, at, at + BYTES) == codec;
        };
    }

    /** The codecs that pass both tests at an offset in a slot. What follows the slot may be a carrier's header. */
    static List<Codec> codecs(byte[] data, int at, BlockFormat format) {
        int end = Math.max(at, format.size() - CacheHeader.TAIL_SIZE);
        List<Codec> codecs = new ArrayList<>(0);
        Codec magic = Codec.byMagic(data, at, at + BYTES);
        if (magic != null && opens(magic, data, at, end, true, format)) {
            codecs.add(magic);
        }
        if (mayBeDeflate(data, at, format) && opens(Codec.DEFLATE, data, at, end, true, format)) {
            codecs.add(Codec.DEFLATE);
        }
        if (mayBeLzo(data, at, format)) {
            codecs.add(Codec.LZO);
        }
        return codecs;
    }

    /** Whether zlib or deflate data inflates to the start of a block. Other codecs need a whole unit, and pass. */
    public static boolean opens(Codec codec, byte[] data, int at, BlockFormat format) {
        return opens(codec, data, at, data.length, false, format);
    }

    private static boolean opens(Codec codec, byte[] data, int at, int end, boolean mayGoOn, BlockFormat format) {
        if (codec != Codec.ZLIB && codec != Codec.DEFLATE) {
            return true;
        }
        byte[] start = new byte[4];
        try (Decoder decoder = codec.newDecoder()) {
            decoder.start(new Input().open(data, at, end));
            return decoder.readFully(start, 0, start.length) == start.length
                    && format.fits(start[1] & 0xFF)
                    && (start[2] == 0 || start[3] == 0);
        } catch (MalformedStream e) {
            return mayGoOn && e.truncated();
        }
    }

    /** LZO opens with a count and at least four literals: here a type, a format and a word that is 0 or a small tag. */
    private static boolean mayBeLzo(byte[] data, int at, BlockFormat format) {
        int count = at;
        while (count < at + BYTES - 5 && data[count] == 0) {
            count++;
        }
        return data[count] != 0
                && (data[count + 2] & 0xFF) == format.formatByte()
                && (data[count + 3] == 0 || data[count + 4] == 0)
                && data[count + 1] != 0;
    }

    private static boolean mayBeDeflate(byte[] data, int at, BlockFormat format) {
        return switch (bits(data, at, 1, 2)) {
            case STORED -> (data[at + 1] ^ data[at + 3]) == -1 && (data[at + 2] ^ data[at + 4]) == -1;
            case FIXED -> secondFixedLiteral(data, at) == format.formatByte();
            case DYNAMIC -> hasCompleteLengthCode(data, at);
            default -> false;
        };
    }

    /** RFC 1951, 3.2.6. The first literal, a block type, takes eight bits. */
    private static int secondFixedLiteral(byte[] data, int at) {
        int code = Integer.reverse(bits(data, at, 11, 9)) >>> 23;
        return code >= 0x190 ? code - 0x100 : (code >> 1) - 0x30;
    }

    /** RFC 1951, 3.2.7. */
    private static boolean hasCompleteLengthCode(byte[] data, int at) {
        if (bits(data, at, 3, 5) > MAX_EXTRA_CODES || bits(data, at, 8, 5) > MAX_EXTRA_CODES) {
            return false;
        }
        int space = 0;
        for (int i = 0, codes = bits(data, at, 13, 4) + 4; i < codes; i++) {
            int length = bits(data, at, 17 + 3 * i, 3);
            space += length == 0 ? 0 : 1 << (MAX_LENGTH_CODE_BITS - length);
        }
        return space == 1 << MAX_LENGTH_CODE_BITS;
    }

    private static int bits(byte[] data, int at, int first, int count) {
        int index = at + first / Byte.SIZE;
        int window = (data[index] & 0xFF) | (data[index + 1] & 0xFF) << Byte.SIZE;
        return (window >>> (first % Byte.SIZE)) & ((1 << count) - 1);
    }
}
