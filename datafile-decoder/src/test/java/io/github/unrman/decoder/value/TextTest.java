package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Refusal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import oracle.sql.CharacterSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TextTest {
    private static final int[] RANGE_ENDS = {0x80, 0x80, 0x80, 0x800, 0xD800, 0x110000};

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void unicodeEqualsWhatTheDriverEncoded(int seed) throws SQLException {
        Random random = new Random(seed);
        for (OracleCharset charset : List.of(
                OracleCharset.AL32UTF8, OracleCharset.UTF8, OracleCharset.AL16UTF16, OracleCharset.AL16UTF16LE)) {
            for (int ranges = 3; ranges <= RANGE_ENDS.length; ranges++) {
                List<String> texts = new ArrayList<>();
                List<byte[]> stored = new ArrayList<>();
                for (int i = 0; i < 300; i++) {
                    String text = draw(random, ranges);
                    texts.add(text.isEmpty() ? Decoded.NULL : text);
                    stored.add(CharacterSet.make(charset.id()).convert(text));
                    assertThat(charset.decode(stored.get(i), 0, stored.get(i).length))
                            .isEqualTo(text);
                }
                assertThat(Decoded.all(Decoded.column("VARCHAR2(500)"), new ValueContext(charset, null, false), stored))
                        .isEqualTo(texts);
            }
        }
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void utf8IsAsStrictAsTheJdk(int seed) {
        Random random = new Random(seed);
        byte[] edges = HexFormat.of().parseHex("417f808f909fa0bfc0c1c2dfe0e1edeff0f1f4f5");
        for (int i = 0; i < 5000; i++) {
            byte[] value = new byte[random.nextInt(1, 5)];
            for (int at = 0; at < value.length; at++) {
                value[at] = edges[random.nextInt(edges.length)];
            }
            String decoded = Decoded.all("VARCHAR2(9)", List.of(value)).get(0);
            try {
                assertThat(decoded)
                        .isEqualTo(StandardCharsets.UTF_8
                                .newDecoder()
                                .decode(ByteBuffer.wrap(value))
                                .toString());
            } catch (CharacterCodingException e) {
                assertThat(decoded).startsWith(Decoded.BAD);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "VARCHAR2(9),436166e9202f",
        "VARCHAR2(9),41e282",
        "VARCHAR2(9),eda0bd",
        "VARCHAR2(9),edb988eda0bd",
        "NVARCHAR2(9),004100",
        "NVARCHAR2(9),d83d",
        "NVARCHAR2(9),d83d0041",
        "NVARCHAR2(9),de48d83d"
    })
    void malformedTextIsBad(String type, String hex) {
        assertThat(Decoded.one(type, hex)).startsWith(Decoded.BAD).contains(hex, "CHARSET");
    }

    @Test
    void aCharacterCannotRunIntoTheNextValue() {
        List<byte[]> halves = Stream.of("41e282", "", "ac41", "41")
                .map(HexFormat.of()::parseHex)
                .toList();

        assertThat(Decoded.all("VARCHAR2(9)", halves))
                .map(v -> v.replaceAll(":.*", ""))
                .containsExactly("bad", "NULL", "bad", "A");
    }

    @ParameterizedTest
    @CsvSource({"UTF8,eda0bdedb988", "UTF8,f09f9988", "AL32UTF8,eda0bdedb988", "AL32UTF8,f09f9988"})
    void bothFormsOfASupplementaryCharacterAreRead(OracleCharset charset, String hex) {
        assertThat(Decoded.one(Decoded.column("VARCHAR2(9)"), new ValueContext(charset, null, false), hex))
                .isEqualTo(Character.toString(0x1F648));
    }

    @ParameterizedTest
    @CsvSource({"CLOB,AL16UTF16", "CLOB,WE8MSWIN1252", "BLOB,AL32UTF8"})
    void anEmptyLobIsEmpty(String type, OracleCharset charset) {
        assertThat(Decoded.all(
                        Decoded.column(type), new ValueContext(charset, null, true), Arrays.asList(new byte[0], null)))
                .containsExactly("", Decoded.NULL);
    }

    @Test
    void characterSetsAreFoundByNameAndId() {
        assertThat(OracleCharset.named(" we8mswin1252")).isSameAs(OracleCharset.ofId(178));
        assertThat(OracleCharset.named("AMERICAN_AMERICA.AL32UTF8")).isSameAs(OracleCharset.ofId(873));
        assertThat(OracleCharset.ofId(70)).isNull();
        assertThatThrownBy(() -> OracleCharset.named("latin"))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("WE8ISO8859P1");
    }

    private static String draw(Random random, int ranges) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(50); left > 0; left--) {
            int code = random.nextInt(RANGE_ENDS[random.nextInt(ranges)]);
            text.appendCodePoint(code >= 0xD800 && code < 0xE000 ? ' ' : code);
        }
        return text.toString();
    }
}
