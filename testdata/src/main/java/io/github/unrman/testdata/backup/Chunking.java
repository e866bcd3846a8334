package io.github.unrman.testdata.backup;

import io.github.unrman.testdata.backup.codec.BatchingStream;
import io.github.unrman.testdata.backup.codec.Codec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compresses as one stream, or in chunks that each stand behind a prefix with their lengths. */
final class Chunking {
    private static final int LZO_CHUNK_BYTES = 256 * 1024;

    private final Layout layout;
    private final Codec codec;
    private final int chunkBytes;
    private final int prefixBytes;

    Chunking(Layout layout) {
        this.layout = layout;
        codec = layout.get(Axis.CODEC);
        int chunk = layout.get(Axis.CHUNK_BYTES);
        int prefix = layout.get(Axis.CHUNK_PREFIX);
        chunkBytes = codec == Codec.LZO && chunk == 0 ? LZO_CHUNK_BYTES : chunk;
        prefixBytes = codec == Codec.LZO && prefix == 0 ? Integer.BYTES : prefix;
    }

    /** Plain bytes in a chunk; 0 for one stream. */
    int chunkBytes() {
        return chunkBytes;
    }

    OutputStream compressingTo(OutputStream out) throws IOException {
        if (chunkBytes == 0) {
            return codec.compressingTo(out, layout.get(Axis.CODEC_BLOCK_SIZE));
        }
        return new BatchingStream(out, chunkBytes) {
            @Override
            protected void writeBatch(byte[] plain, int length) throws IOException {
                out.write(chunk(Arrays.copyOf(plain, length)));
            }
        };
    }

    /** One chunk as it is stored. */
    byte[] chunk(byte[] plain) {
        byte[] packed = codec.encode(plain, layout.get(Axis.CODEC_BLOCK_SIZE));
        ByteBuffer chunk = ByteBuffer.allocate(prefixBytes + packed.length)
                .order(layout.get(Axis.BIG_ENDIAN_LENGTHS) ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        if (prefixBytes > 0) {
            putPrefix(chunk, packed.length, plain.length);
        }
        return chunk.put(prefixBytes, packed).array();
    }

    private void putPrefix(ByteBuffer chunk, int packedLength, int plainLength) {
        RandomGenerator random = layout.random("chunk prefix");
        byte[] constants = new byte[prefixBytes];
        if (random.nextBoolean()) {
            random.nextBytes(constants);
        }
        int shift = random.nextBoolean() ? 0 : prefixBytes % Integer.BYTES;
        List<Integer> free = IntStream.range(0, prefixBytes / Integer.BYTES)
                .mapToObj(word -> shift + word * Integer.BYTES)
                .collect(Collectors.toCollection(ArrayList::new));
        chunk.put(0, constants).putInt(Envelope.take(free, random), packedLength);
        if (!free.isEmpty() && random.nextInt(4) > 0) {
            chunk.putInt(Envelope.take(free, random), plainLength);
        }
    }
}
