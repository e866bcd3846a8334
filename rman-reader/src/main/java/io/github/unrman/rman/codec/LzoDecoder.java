package io.github.unrman.rman.codec;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lzo.LzoDecompressor;

/** One LZO1X chunk, up to its end mark, through aircompressor. The format has no checksum. */
final class LzoDecoder implements Decoder {
    private final LzoDecompressor library = new LzoDecompressor();
    private Input input = new Input();
    private byte[] chunk = new byte[0];
    private boolean decoded;
    private int length;
    private int delivered;

    @Override
    public void start(Input source) {
        input = source;
        decoded = false;
    }

    @Override
    public int read(byte[] plain, int offset, int wanted) {
        if (!decoded) {
            decodeChunk();
        }
        if (delivered == length) {
            return -1;
        }
        int count = Math.min(wanted, length - delivered);
        System.arraycopy(chunk, delivered, plain, offset, count);
        delivered += count;
        return count;
    }

    private void decodeChunk() {
        LzoExtent extent = new LzoExtent(input);
        length = extent.plainLength();
        if (chunk.length < length) {
            chunk = new byte[length];
        }
        try {
            int written =
                    library.decompress(input.window(), input.offset(), extent.compressedLength(), chunk, 0, length);
            MalformedStream.check(written == length, "bad LZO data");
        } catch (MalformedInputException e) {
            throw new MalformedStream("bad LZO data: " + e.getMessage());
        }
        input.advance(extent.compressedLength());
        delivered = 0;
        decoded = true;
    }
}
