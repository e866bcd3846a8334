package io.github.unrman.rman.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Chunks written by liblzo 2.10. */
class LzoTest {
    @Test
    void decodesAChunkOfLevel999() {
        String chunk = "186f7261636c652d2000000000000000e600002000a30000212427072b61625861625961622e"
                + "2000000000000000e60000".repeat(9)
                + "200000000000000400001005d85f0131323334110000";
        String plain = "oracle" + "-".repeat(2500) + "ora+abXabYab" + ".".repeat(20_000) + "oracle--------1234";
        assertThat(decode(chunk)).isEqualTo(plain);
    }

    @Test
    void decodesAnEmptyChunk() {
        assertThat(decode("110000")).isEmpty();
    }

    private static String decode(String hex) {
        return new String(Streams.decode(Codec.LZO, HexFormat.of().parseHex(hex)), US_ASCII);
    }
}
