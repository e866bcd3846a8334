package io.github.unrman.testdata.backup;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import io.github.unrman.testdata.backup.codec.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Takes a compressed piece apart, told its layout. */
final class StreamReader {
    private StreamReader() {}

    /** The piece's blocks after the directory. */
    static List<RawBlock> body(Layout layout, Path piece) throws IOException {
        List<RawBlock> blocks = RawBlock.in(piece);
        int first = (layout.get(Axis.BLOCK_ZERO) ? 2 : 1) + layout.get(Axis.DIRECTORY_BLOCKS);
        return blocks.subList(first, blocks.size() - layout.get(Axis.TRAILING_BLOCKS));
    }

    static byte[] payload(Layout layout, List<RawBlock> carriers) {
        int header = layout.get(Axis.CARRIER_HEADER);
        boolean tail = header > 0 && layout.get(Axis.CARRIER_TAIL);
        int length = RawBlock.SIZE - header - (tail ? 4 : 0);
        ByteBuffer payload = ByteBuffer.allocate(carriers.size() * length);
        for (RawBlock carrier : carriers) {
            if (header > 0) {
                assertThat(carrier.type()).isEqualTo(layout.get(Axis.CARRIER_TYPE));
                assertThat(tail ? carrier.isValid() : carrier.sumsToZero()).isTrue();
            }
            payload.put(carrier.bytes().slice(header, length));
        }
        return payload.array();
    }

    static InputStream decoding(Codec codec, byte[] stream) throws IOException {
        InputStream in = new ByteArrayInputStream(stream);
        return switch (codec) {
            case ZLIB, RAW_DEFLATE -> new InflaterInputStream(in, new Inflater(codec == Codec.RAW_DEFLATE));
            case BZIP2 -> new BZip2CompressorInputStream(in, true);
            case ZSTD -> new ZstdInputStream(in);
            default -> throw new IllegalArgumentException("no library streams " + codec);
        };
    }

    /** Inflates chunks, and checks that each prefix holds the length of the chunk behind it. */
    static byte[] inflateChunks(Layout layout, byte[] payload, int plainBytes) throws Exception {
        int prefix = layout.get(Axis.CHUNK_PREFIX);
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        byte[] chunk = new byte[layout.get(Axis.CHUNK_BYTES) + 1];
        for (int at = 0; plain.size() < plainBytes; ) {
            Inflater inflater = new Inflater();
            inflater.setInput(payload, at + prefix, payload.length - at - prefix);
            int length = inflater.inflate(chunk);
            assertThat(length).isEqualTo(Math.min(chunk.length - 1, plainBytes - plain.size()));
            plain.write(chunk, 0, length);
            int packed = inflater.getTotalIn();
            inflater.end();
            if (prefix > 0) {
                byte[] field = ByteBuffer.allocate(4)
                        .putInt(layout.get(Axis.BIG_ENDIAN_LENGTHS) ? packed : Integer.reverseBytes(packed))
                        .array();
                assertThat(Arrays.copyOfRange(payload, at, at + prefix)).containsSequence(field);
            }
            at += prefix + packed;
        }
        return plain.toByteArray();
    }
}
