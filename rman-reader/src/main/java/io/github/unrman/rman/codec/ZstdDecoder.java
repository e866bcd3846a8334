package io.github.unrman.rman.codec;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.github.unrman.model.ByteWords;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;

/** One Zstandard frame, through libzstd, which refuses a window of more than 128 MiB. */
final class ZstdDecoder implements Decoder {
    /** A constant, so that looking for it loads no library. */
    static final int MAGIC = 0x28B52FFD;

    private static final int BUFFER_BYTES = 128 * 1024;

    // Only the binding's calls on direct buffers tell how much input a frame took.
    private final ByteBuffer compressed = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final ByteBuffer decoded = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final ZstdDecompressCtx context = newContext();
    /** A decoder that is parked to go on later may never be closed, and libzstd's memory is not the collector's. */
    private final Cleaner.Cleanable release = Natives.CLEANER.register(this, context::close);

    private Input input = new Input();
    private boolean begun;
    private boolean ended;

    private static ZstdDecompressCtx newContext() {
        Libzstd.require();
        return new ZstdDecompressCtx();
    }

    @Override
    public void start(Input source) {
        input = source;
        context.reset();
        compressed.limit(0);
        decoded.limit(0);
        begun = false;
        ended = false;
    }

    @Override
    public int read(byte[] plain, int offset, int length) {
        if (!begun) {
            checkMagic();
            begun = true;
        }
        while (!decoded.hasRemaining()) {
            if (ended) {
                return -1;
            }
            decodeMore();
        }
        int count = Math.min(length, decoded.remaining());
        decoded.get(plain, offset, count);
        return count;
    }

    /** libzstd would also take skippable frames and the formats from before its 1.0. */
    private void checkMagic() {
        if (input.fill(Integer.BYTES) < Integer.BYTES) {
            throw MalformedStream.truncation();
        }
        StreamGuard.check(ByteWords.bigEndianInt(input.window(), input.offset()) == MAGIC, "no Zstandard magic");
    }

    private void decodeMore() {
        if (!compressed.hasRemaining()) {
            int available = Math.min(input.fill(1), BUFFER_BYTES);
            compressed.clear().put(input.window(), input.offset(), available).flip();
        }
        int offered = compressed.remaining();
        try {
            ended = context.decompressDirectByteBufferStream(decoded.clear(), compressed);
        } catch (ZstdException e) {
            throw new MalformedStream("bad Zstandard data: " + e.getMessage());
        } finally {
            decoded.flip();
        }
        input.advance(offered - compressed.remaining());
        if (offered == 0 && !ended && !decoded.hasRemaining()) {
            throw MalformedStream.truncation();
        }
    }

    @Override
    public void close() {
        release.clean();
    }

    /** Starts its thread only once a Zstandard stream is met. */
    private static final class Natives {
        static final Cleaner CLEANER = Cleaner.create();
    }
}
