package io.github.unrman.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.util.Native;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.github.unrman.model.NativeLibrary;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** Compresses pages, one at a time. Only the chosen codec is ever loaded. */
final class PageCompressor implements AutoCloseable {
    private static final int ZSTD_LEVEL = 1;
    /** What level 1 takes for large inputs. Shorter matches slow it on digits, and gain next to nothing. */
    private static final int ZSTD_SHORTEST_MATCH = 7;
    /** Half the usual table of earlier places fits the processor's first cache. A quarter costs real text too much. */
    private static final int ZSTD_TABLE_BITS = 13;
    /** Looks for a match once in this many bytes and codes no literals, so it nearly copies. */
    private static final int ZSTD_TOKEN_LEVEL = -1000;

    private static final int GZIP_LEVEL = 4;
    private static final int GZIP_BUFFER = 16 << 10;

    private final PageCodec compression;
    private final ByteSink output = new ByteSink();
    private @Nullable ZstdCompressCtx zstd;
    private @Nullable Compressor block;

    PageCompressor(PageCodec compression) {
        this.compression = compression;
    }

    CompressionCodec codec() {
        return switch (compression) {
            case ZSTD -> CompressionCodec.ZSTD;
            case SNAPPY -> CompressionCodec.SNAPPY;
            case GZIP -> CompressionCodec.GZIP;
            case LZ4 -> CompressionCodec.LZ4_RAW;
            case NONE -> CompressionCodec.UNCOMPRESSED;
        };
    }

    /**
     * Compresses a page and clears it. The caller clears the result.
     *
     * @param effort false for a page that is not expected to shrink
     */
    ByteSink drain(ByteSink page, boolean effort) {
        switch (compression) {
            case ZSTD -> zstd(page, effort);
            case GZIP -> gzip(page, effort);
            case SNAPPY, LZ4 -> block(page);
            case NONE -> output.write(page.array(), 0, page.size());
        }
        page.clear();
        return output;
    }

    private void zstd(ByteSink page, boolean effort) {
        if (!Libzstd.LOADED) {
            block(page);
            return;
        }
        if (zstd == null) {
            zstd = new ZstdCompressCtx().setMinMatch(ZSTD_SHORTEST_MATCH).setHashLog(ZSTD_TABLE_BITS);
        }
        zstd.setLevel(effort ? ZSTD_LEVEL : ZSTD_TOKEN_LEVEL);
        int room = Math.toIntExact(Zstd.compressBound(page.size()));
        output.resize(zstd.compressByteArray(output.reserve(room), 0, room, page.array(), 0, page.size()));
    }

    private void gzip(ByteSink page, boolean effort) {
        output.reserve(page.size());
        try (GZIPOutputStream gzip = new GZIPOutputStream(output, GZIP_BUFFER) {
            {
                def.setLevel(effort ? GZIP_LEVEL : Deflater.NO_COMPRESSION);
            }
        }) {
            gzip.write(page.array(), 0, page.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Through aircompressor, which is all Java but runs only on little-endian hosts. */
    private void block(ByteSink page) {
        try {
            if (block == null) {
                block = switch (compression) {
                    case SNAPPY -> new SnappyCompressor();
                    case ZSTD -> new ZstdCompressor();
                    default -> new Lz4Compressor();
                };
            }
            int room = block.maxCompressedLength(page.size());
            output.resize(block.compress(page.array(), 0, page.size(), output.reserve(room), 0, room));
        } catch (LinkageError e) {
            if (compression == PageCodec.LZ4) {
                output.clear();
                byte[] packed = LZ4Factory.safeInstance().fastCompressor().compress(page.array(), 0, page.size());
                output.write(packed, 0, packed.length);
                return;
            }
            Refusal zstandard = compression == PageCodec.ZSTD ? NativeLibrary.loadZstandard(Native::load) : null;
            throw (zstandard != null ? zstandard : NativeLibrary.unavailable(compression.name(), e))
                    .advising(Remedy.use(Setting.COMPRESSION, "gzip", "for a codec that runs on any host"));
        }
    }

    @Override
    public void close() {
        if (zstd != null) {
            zstd.close();
        }
    }

    private static final class Libzstd {
        static final boolean LOADED = NativeLibrary.loadZstandard(Native::load) == null;
    }
}
