package io.github.unrman.testdata.backup.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the encoder against the corpus's reference decoder, which reads the streams that Oracle wrote. */
class KgcStreamTest {
    @TempDir
    Path folder;

    @Test
    void shortAndRandomInputsDecode() throws Exception {
        byte[] random = new byte[20_000];
        new SplittableRandom(1).nextBytes(random);
        for (byte[] plain : new byte[][] {{}, {7, 7}, "aaabaa".getBytes(StandardCharsets.US_ASCII), random}) {
            assertThat(decode(Codec.KGC.encode(plain))).isEqualTo(plain);
        }
    }

    @Test
    void datafileBlocksDecodeAcrossCodecBlocksWithOneByteLeftOver() throws Exception {
        byte[] plain = Arrays.copyOfRange(Corpus.bytes("real/datafiles/TS_LIVRARIA.DBF"), 65_536, 65_536 + 300_001);
        assertThat(decode(Codec.KGC.encode(plain, 1))).isEqualTo(plain);
    }

    @Test
    void compressesAsWellAsOracleWithSixTables() throws Exception {
        byte[] oracles = Corpus.bytes("real/kgc/xml-23.6-1f000.kgc");
        byte[] ours = Codec.KGC.encode(decode(oracles));

        assertThat(ours).startsWith(Arrays.copyOf(oracles, 12)).hasSizeLessThan(oracles.length * 102 / 100);
        assertThat((ours[12] & 0xFF) >> 5).isEqualTo(6);
    }

    @Test
    void refusesASingleByte() {
        assertThatIllegalArgumentException().isThrownBy(() -> Codec.KGC.encode(new byte[1]));
    }

    private byte[] decode(byte[] stream) throws IOException, InterruptedException {
        Process python = new ProcessBuilder(
                        "python3", Corpus.path("format/kgc.py").toString(), "decode")
                .redirectInput(Files.write(folder.resolve("stream"), stream).toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        byte[] plain = python.getInputStream().readAllBytes();
        assertThat(python.waitFor()).isZero();
        return plain;
    }
}
