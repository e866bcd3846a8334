package io.github.unrman.rman.codec;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lzo.LzoDecompressor;

/** One LZO1X chunk, up to its end mark, through aircompressor. The format has no checksum. */
final class LzoDecoder implements Decoder {
    private final LzoDecompressor library = new LzoDecompressor();
    private final PlainBuffer buffer = new PlainBuffer();
    private Input input = new Input();
    private boolean decoded;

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
        return buffer.read(plain, offset, wanted);
    }

    private void decodeChunk() {
        LzoExtent extent = new LzoExtent(input);
        int length = extent.plainLength();
        byte[] chunk = buffer.reserve(length);
        try {
            int written =
                    library.decompress(input.window(), input.offset(), extent.compressedLength(), chunk, 0, length);
            MalformedStream.check(written == length, "bad LZO data");
        } catch (MalformedInputException e) {
            throw new MalformedStream("bad LZO data: " + e.getMessage());
        }
        input.advance(extent.compressedLength());
        buffer.offer(length);
        decoded = true;
    }
}
