package io.github.unrman.rman.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KgcTest {
    @Test
    void decodesEveryStreamThatOracleWrote() throws Exception {
        List<String> lines = Files.readAllLines(Corpus.path("real/kgc/expected.tsv"));
        assertThat(lines).hasSizeGreaterThan(13);
        Decoder decoder = Codec.KGC.newDecoder();
        for (String line : lines.subList(1, lines.size())) {
            String[] fields = line.split("\t", -1);
            byte[] stream = Corpus.bytes("real/kgc/" + fields[0]);
            Input input = Streams.input(stream);
            byte[] plain = Streams.drain(decoder, input, 8192);
            assertThat(plain).hasSize(Integer.parseInt(fields[1]));
            assertThat(HexFormat.of()
                            .formatHex(MessageDigest.getInstance("SHA-256").digest(plain)))
                    .isEqualTo(fields[2]);
            assertThat(input.position()).isEqualTo(stream.length);
        }
    }

    @Test
    void decodesWhatTheReferenceEncodes() throws Exception {
        for (int seed = 0; seed < Streams.SEEDS / 2; seed++) {
            int blockSize = 2 + new Random(seed).nextInt(20_000);
            byte[] plain = Streams.mixed(seed, blockSize * (seed % 4) + 2 + blockSize / 3);
            assertThat(Streams.decode(Codec.KGC, reference("encode(given, " + blockSize + ")", plain)))
                    .isEqualTo(plain);
        }
    }

    @Test
    void agreesWithTheReferenceOnStreamsWithSeveralTables() throws Exception {
        byte[] stream = Streams.encoder(Codec.KGC).encode(Streams.mixed(7, 110_000), 1);
        assertThat(Streams.decode(Codec.KGC, stream)).hasSize(110_000).isEqualTo(reference("decode(given)[0]", stream));
    }

    @Test
    void takesTheLastRowOfAPairFirst() throws Exception {
        byte[] plain = "aaabaa".getBytes(US_ASCII);
        assertThat(Streams.decode(Codec.KGC, reference("encode(given)", plain))).isEqualTo(plain);
    }

    @Test
    void decodesAStreamOfNoBlocks() {
        assertThat(Streams.decode(Codec.KGC, HexFormat.of().parseHex("4b47438001454e44")))
                .isEmpty();
    }

    /** Calls the corpus's statement of the format in Python. */
    private static byte[] reference(String call, byte[] given) throws IOException, InterruptedException {
        String script = "import sys, kgc; given = sys.stdin.buffer.read(); sys.stdout.buffer.write(kgc." + call + ")";
        Process python = new ProcessBuilder("python3", "-B", "-c", script)
                .directory(Corpus.path("format").toFile())
                .start();
        try (OutputStream in = python.getOutputStream()) {
            in.write(given);
        }
        byte[] result = python.getInputStream().readAllBytes();
        assertThat(python.waitFor())
                .as(new String(python.getErrorStream().readAllBytes(), US_ASCII))
                .isZero();
        return result;
    }
}
