package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.ByteWords;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import oracle.sql.CharacterSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;

/** Compares every byte sequence of every legacy character set with Oracle's own tables. */
class CharsetTest {
    private static final int FIRST_MULTIBYTE_ID = 800;

    private final byte[] in = new byte[4 + ValueDecoder.SLACK];
    private final byte[] out = new byte[12 + ValueDecoder.SLACK];

    @ParameterizedTest
    @EnumSource(mode = Mode.MATCH_NONE, names = ".*UTF.*")
    void everySequenceMeansWhatItDoesToOracle(OracleCharset charset) {
        CharacterSet oracle = CharacterSet.make(charset.id());
        List<String> differences = new ArrayList<>();
        sequences(charset).forEach(sequence -> {
            int size = Math.max(1, (Integer.SIZE + 7 - Integer.numberOfLeadingZeros(sequence)) / 8);
            ByteWords.putInt(in, 0, Integer.reverseBytes(sequence << (Integer.SIZE - 8 * size)));
            String expected = expected(charset, oracle, sequence, size);
            int end = charset.transcoder().toUtf8(in, 0, size, out, 0);
            String actual = end < 0 ? "" : new String(out, 0, end, StandardCharsets.UTF_8);
            // Where Oracle lacks a character of the later planes of CNS 11643, the standard's is kept.
            boolean beyondOracle = charset == OracleCharset.ZHT32EUC && size == 4 && expected.isEmpty();
            if (!actual.equals(expected) && !beyondOracle) {
                differences.add(Integer.toHexString(sequence) + "="
                        + (expected.isEmpty() ? "" : Integer.toHexString(expected.codePointAt(0))));
            }
        });

        assertThat(oracle).hasToString(charset.name());
        assertThat(String.join(" ", differences)).as(charset.name()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "WE8MSWIN1252,Crème brûlée à 5 € la pièce",
        "CL8MSWIN1251,Спасибо и thanks",
        "JA16SJIS,ｶﾅと漢字 and 表",
        "JA16EUC,ｶﾅと丂 and 表",
        "ZHS32GB18030,汉字 𠀀 and ß",
        "ZHT32EUC,漢字 and 乂"
    })
    void columnsOfMixedText(OracleCharset charset, String text) throws SQLException {
        byte[] stored = CharacterSet.make(charset.id()).convert(text);
        List<byte[]> values = Arrays.asList("plain".getBytes(StandardCharsets.US_ASCII), null, stored, stored);

        assertThat(Decoded.all(Decoded.column("VARCHAR2(99)"), new ValueContext(charset, null, false), values))
                .containsExactly("plain", Decoded.NULL, text, text);
    }

    @Test
    void eightBitTextInAnAsciiDatabaseIsBad() {
        ValueContext ascii = new ValueContext(OracleCharset.US7ASCII, null, false);

        assertThat(Decoded.one(Decoded.column("VARCHAR2(9)"), ascii, "436166e9"))
                .contains("not US7ASCII", "CHARSET");
    }

    /** The one character that Oracle gives, or nothing. */
    private String expected(OracleCharset charset, CharacterSet oracle, int sequence, int size) {
        if (charset == OracleCharset.IN8ISCII && sequence == 0xEA) {
            return "\u0964"; // the full stop of ISCII, which the driver lacks
        }
        if (charset.name().startsWith("JA16SJIS") && sequence > 0xEAA4 && sequence <= 0xEAFF) {
            return ""; // unassigned; the driver gives junk
        }
        try {
            String text = oracle.toString(in, 0, size);
            boolean replaced =
                    (text.equals("?") && sequence != '?') || (text.equals("\uFFFD") && sequence != 0x8431A437);
            return replaced || text.codePointCount(0, text.length()) != 1 ? "" : text;
        } catch (SQLException | IndexOutOfBoundsException e) {
            return "";
        }
    }

    private static IntStream sequences(OracleCharset charset) {
        IntStream all = IntStream.range(0, 0x100);
        if (charset.id() >= FIRST_MULTIBYTE_ID) {
            // Where the first byte is a character by itself, the pair is two characters.
            all = IntStream.concat(all, IntStream.range(0x8000, 0x10000).filter(pair -> !isAlone(charset, pair >> 8)));
        }
        return IntStream.concat(
                all,
                switch (charset) {
                    case JA16EUC, JA16EUCTILDE -> IntStream.range(0x8F8000, 0x900000);
                    case ZHT32EUC ->
                        IntStream.range(0x8EA10000, 0x8EB10000)
                                .filter(s -> (s & 0xFF) >= 0xA0 && (s & 0xFF00) >= 0xA000);
                    case ZHS32GB18030 ->
                        IntStream.range(0, 126 * 10 * 126 * 10)
                                .map(n -> 0x81308130
                                        + ((n / 12_600) << 24)
                                        + ((n / 1260 % 10) << 16)
                                        + ((n / 10 % 126) << 8)
                                        + n % 10);
                    default -> IntStream.empty();
                });
    }

    private static boolean isAlone(OracleCharset charset, int b) {
        return charset.name().startsWith("JA16SJIS")
                ? b >= 0xA1 && b <= 0xDF
                : charset == OracleCharset.ZHS16GBK && b == 0x80;
    }
}
