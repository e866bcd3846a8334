package io.github.unrman.benchmarks.peer;

import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.Decoder;
import io.github.unrman.rman.codec.Input;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Decodes a file to standard output on one thread. The arguments are the decoder and the file. */
public final class Decompress {
    /** Names commons-compress's bzip2 decoder. Any other name is one of our codecs. */
    public static final String COMMONS_COMPRESS = "commons-compress";

    private Decompress() {}

    public static void main(String[] args) throws IOException {
        byte[] packed = Files.readAllBytes(Path.of(args[1]));
        byte[] plain = new byte[1 << 20];
        try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
            if (args[0].equals(COMMONS_COMPRESS)) {
                try (InputStream in = new BZip2CompressorInputStream(new ByteArrayInputStream(packed))) {
                    for (int count = in.read(plain); count >= 0; count = in.read(plain)) {
                        out.write(plain, 0, count);
                    }
                }
                return;
            }
            try (Decoder decoder = Codec.valueOf(args[0]).newDecoder()) {
                decoder.start(new Input().open(packed, 0, packed.length));
                for (int count; (count = decoder.read(plain, 0, plain.length)) >= 0; ) {
                    out.write(plain, 0, count);
                }
            }
        }
    }
}
