package io.github.unrman.testdata.backup.codec;

import com.github.luben.zstd.ZstdOutputStream;
import io.airlift.compress.lzo.LzoCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.Deflater;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorOutputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;

/** The codecs that a piece may use. A block size counts 100,000 bytes, from 1 to 9; only KGC and bzip2 have one. */
public enum Codec {
    NONE,
    KGC,
    /** Bare LZO1X, which has no stream form. */
    LZO,
    ZLIB,
    RAW_DEFLATE,
    BZIP2,
    ZSTD;

    private static final int LARGEST_BLOCK_SIZE = 9;

    public byte[] encode(byte[] plain) {
        return encode(plain, LARGEST_BLOCK_SIZE);
    }

    public byte[] encode(byte[] plain, int blockSize) {
        if (this == LZO) {
            LzoCompressor lzo = new LzoCompressor();
            byte[] packed = new byte[lzo.maxCompressedLength(plain.length)];
            return Arrays.copyOf(packed, lzo.compress(plain, 0, plain.length, packed, 0, packed.length));
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = compressingTo(packed, blockSize)) {
            out.write(plain);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** One stream, which ends and closes its target on closing. */
    public OutputStream compressingTo(OutputStream out, int blockSize) throws IOException {
        return switch (this) {
            case NONE -> out;
            case KGC -> new KgcStream(out, blockSize * 100_000);
            case LZO -> throw new UnsupportedOperationException("LZO has no stream form; encode it in chunks");
            case ZLIB, RAW_DEFLATE -> {
                DeflateParameters parameters = new DeflateParameters();
                parameters.setCompressionLevel(Deflater.BEST_SPEED);
                parameters.setWithZlibHeader(this == ZLIB);
                yield new DeflateCompressorOutputStream(out, parameters);
            }
            case BZIP2 -> new BZip2CompressorOutputStream(out, blockSize);
            case ZSTD -> new ZstdOutputStream(out);
        };
    }
}
