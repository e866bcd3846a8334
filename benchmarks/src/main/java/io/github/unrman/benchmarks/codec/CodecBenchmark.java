package io.github.unrman.benchmarks.codec;

import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.codec.Decoder;
import io.github.unrman.rman.codec.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Decodes the same table blocks with each codec and peer. An operation is a plain byte, so ops/us reads as MB/s. */
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@OperationsPerInvocation(TableBlocks.BYTES)
public class CodecBenchmark {
    @State(Scope.Thread)
    public static class Ours {
        @Param
        public Codec codec = Codec.KGC;

        private final Input input = new Input();
        private final byte[] plain = new byte[TableBlocks.BYTES];
        private Decoder decoder = codec.newDecoder();
        private byte[] stream = new byte[0];

        @Setup
        public void encode() throws IOException {
            byte[] blocks = TableBlocks.generate();
            stream = TableBlocks.encode(codec, blocks);
            decoder = codec.newDecoder();
            if (!Arrays.equals(decode(), blocks)) {
                throw new IllegalStateException(codec + " gave other bytes than were encoded");
            }
        }

        byte[] decode() {
            decoder.start(input.open(stream, 0, stream.length));
            decoder.readFully(plain, 0, plain.length);
            return plain;
        }

        @TearDown
        public void close() {
            decoder.close();
        }
    }

    @State(Scope.Thread)
    public static class Bzip2Peer {
        private final byte[] plain = new byte[TableBlocks.BYTES];
        private byte[] stream = new byte[0];

        @Setup
        public void encode() throws IOException {
            stream = TableBlocks.encode(Codec.BZIP2, TableBlocks.generate());
        }
    }

    @Benchmark
    public byte[] unrman(Ours ours) {
        return ours.decode();
    }

    @Benchmark
    public int commonsCompressBzip2(Bzip2Peer peer) throws IOException {
        try (InputStream in = new BZip2CompressorInputStream(new ByteArrayInputStream(peer.stream))) {
            return in.readNBytes(peer.plain, 0, peer.plain.length);
        }
    }

    /** Needs bzip2 on the path. Starting the process is timed too. */
    @Benchmark
    public void nativeBzip2(Bzip2Peer peer) throws IOException, InterruptedException {
        Process bzip2 = new ProcessBuilder("bzip2", "-d")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (OutputStream in = bzip2.getOutputStream()) {
            in.write(peer.stream);
        }
        if (bzip2.waitFor() != 0) {
            throw new IOException("bzip2 -d failed");
        }
    }
}
