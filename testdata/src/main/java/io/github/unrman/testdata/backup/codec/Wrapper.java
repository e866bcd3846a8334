package io.github.unrman.testdata.backup.codec;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** The general compressors that sites run over finished pieces. */
public enum Wrapper {
    GZIP(".gz"),
    ZSTD(".zst"),
    XZ(".xz"),
    LZ4(".lz4");

    private final String suffix;

    Wrapper(String suffix) {
        this.suffix = suffix;
    }

    /** Replaces a file with a compressed one under the usual suffix, as gzip does, and returns that. */
    public Path wrap(Path file) throws IOException {
        Path wrapped = file.resolveSibling(file.getFileName() + suffix);
        try (OutputStream out = compressingTo(
                new BufferedOutputStream(Files.newOutputStream(wrapped, StandardOpenOption.CREATE_NEW)))) {
            Files.copy(file, out);
        }
        Files.delete(file);
        return wrapped;
    }

    public OutputStream compressingTo(OutputStream out) throws IOException {
        return switch (this) {
            case GZIP -> new GZIPOutputStream(out);
            case ZSTD -> new ZstdOutputStream(out);
            case XZ -> new XZOutputStream(out, new LZMA2Options(1));
            case LZ4 -> new LZ4FrameOutputStream(out);
        };
    }
}
