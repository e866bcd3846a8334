package io.github.unrman.rman.codec;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lzo.LzoDecompressor;
import io.github.unrman.model.NativeLibrary;
import io.github.unrman.model.Remedy;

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
        // The library refuses the bare end mark, which liblzo writes for an empty chunk.
        if (extent.plainLength() > 0) {
            decompress(extent.compressedLength(), extent.plainLength());
        }
        input.advance(extent.compressedLength());
        buffer.backup(extent.plainLength());
        decoded = true;
    }

    private void decompress(int compressedLength, int plainLength) {
        byte[] chunk = buffer.reserve(plainLength);
        try {
            int written = library.decompress(input.window(), input.offset(), compressedLength, chunk, 0, plainLength);
            StreamGuard.check(written == plainLength, "bad LZO data");
        } catch (MalformedInputException e) {
            throw new MalformedStream("bad LZO data: " + e.getMessage());
        } catch (LinkageError e) {
            throw NativeLibrary.unavailable("LZO", e)
                    .advising(Remedy.other("Read the backup on a little-endian host, such as Linux on x86-64"));
        }
    }
}
