package io.github.unrman.decoder.xml;

import static io.github.unrman.decoder.xml.Judges.NO_TOKENS;
import static io.github.unrman.decoder.xml.Judges.events;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import oracle.sql.NUMBER;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryXmlTest {
    /** Defines the element a as 03E9, and the attribute b as 03EA. */
    private static final String HEAD = "9f0142 9e000000 b40100000003e90000000761 b40101000003ea0000000762 ";

    /** The document {@code <t>1</t>}, in the shape of the published values. */
    private static final String VERSION_2 =
            "9f0242 f808010000000000000005 f9000000090201000001 0174 9e000000 f501 0031 d9a0";

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }

    private static String read(byte[] stream, Vocabulary vocabulary) {
        return new String(Judges.read(stream, vocabulary, 1000), UTF_8);
    }

    private static String read(String hex) {
        return read(bytes(hex), NO_TOKENS);
    }

    private static Vocabulary tokensOf(byte[] withDefinitions) {
        return Vocabulary.of(Map.of("", Judges.definedIn(withDefinitions)), 0, List.of());
    }

    private static String byOracle(byte[] stream) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        XmlText text = new XmlText();
        text.start(out::write);
        OracleDecoder.in(List.of()).decode(stream, new XmlWriter(text));
        text.flush();
        return out.toString(UTF_8);
    }

    @Test
    void whatOracleEncodesIsReadWithItsDefinitionsOrFromTokenTables() {
        for (int seed = 0; seed < 50 * Integer.getInteger("unrman.seeds", 2); seed++) {
            String document = Documents.of(seed);
            byte[] inline = Judges.encode(document, true);
            String text = new String(Judges.read(inline, NO_TOKENS, 1 + seed * seed), UTF_8);
            assertThat(events(text)).as("seed " + seed).isEqualTo(events(document));
            assertThat(read(Judges.encode(document, false), tokensOf(inline)))
                    .as("seed " + seed)
                    .isEqualTo(text);
        }
    }

    @Test
    void thePublishedStreamsGiveTheirDocuments() {
        Map<String, Vocabulary> tokens = new HashMap<>();
        List<String[]> rows = new String(Corpus.bytes("format/vectors/binary-xml.tsv"), UTF_8)
                .lines()
                .filter(line -> line.matches("(server|inline|ids)\t.*"))
                .map(line -> line.split("\t", -1))
                .toList();
        for (String[] row : rows) {
            String text = read(bytes(row[2]), tokens.getOrDefault(row[1], NO_TOKENS));
            assertThat(events(text)).isEqualTo(events(row[1].translateEscapes()));
            tokens.putIfAbsent(row[1], tokensOf(bytes(row[2])));
        }
        assertThat(rows).hasSize(40);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE a><a/>",
                "<!DOCTYPE a SYSTEM 'urn:\"s'><a/>",
                "<!DOCTYPE a PUBLIC 'p' 'urn:s' [<!ELEMENT a (b|c)*><!ATTLIST a b CDATA 'd' c (x|y) #IMPLIED d CDATA #FIXED"
                        + " 'f'><!NOTATION n PUBLIC 'q' 'urn:n'><!ENTITY u SYSTEM 'urn:u' NDATA n><!ENTITY x PUBLIC 'r'"
                        + " 'urn:x'><!ENTITY % p 'v'><!ENTITY e 'a&#38;#60;&amp;\"'><!--c--><?pi d?>]><a>&e;</a>"
            })
    void aDtdIsKept(String document) {
        assertThat(events(read(Judges.encode(document, true), NO_TOKENS))).isEqualTo(events(document));
    }

    @Test
    void theTextIsPlainXml() {
        String document =
                "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"no\"?><a b=\"&quot;&#10;&#9;\">&lt;é&#13;\n<c/></a>";
        assertThat(read(Judges.encode(document.replace("UTF-8", "Shift_JIS"), true), NO_TOKENS)
                        .replace(" standalone=\"no\"", ""))
                .isEqualTo(document.replace(" standalone=\"no\"", ""));
        assertThat(read(HEAD + "c803e9 a604 5d5d3e3c d9a0")).isEqualTo("<a>]]&gt;&lt;</a>");
        assertThat(read(HEAD.replace("9e000000", "9e00009b") + "c803e9 0201c285 d9a0"))
                .isEqualTo("<?xml version=\"1.1\" standalone=\"yes\"?><a>&#1;&#133;</a>");
    }

    @Test
    void formsThatOnlyOraclesDecoderKnowsAreReadAsItReadsThem() throws SQLException {
        for (String body : List.of(
                "c9000003e9 c200000003ea31 c30001000003e932 a30141 8a000142 8b000000000000000143 ea00ea61eb4021eb2100 d9",
                "c803e9 c803ea d9 c803e9 d9 d7 0031 8b000000000000000132 61c102 a30141 ea01 ab0141 0033 d9",
                "d302000003e9 08 0041 dd0041 d9")) {
            byte[] stream = bytes(HEAD + "b200000000070041" + body + "a0");
            assertThat(read(stream, NO_TOKENS)).isEqualTo(byOracle(stream));
        }
        for (String number :
                List.of("0", "100", "-1", "0.5", "-0.025", "1e30", "1e-20", "-1." + "23".repeat(18) + "45")) {
            byte[] stored = new NUMBER(new BigDecimal(number)).shareBytes();
            String value =
                    "%02x".formatted(0x5F + stored.length) + HexFormat.of().formatHex(stored);
            assertThat(read(HEAD + "c803e9" + value + "d9a0"))
                    .isEqualTo(byOracle(bytes(HEAD + "c803e9" + value + "d9a0")));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "c803e9 d9, is cut short",
        "c803e9 0541, is cut short",
        "c803e9 a0, not a well-formed document",
        "c08f03e9 c08f03e9 a0, not a well-formed document",
        "c08f03e9 0041 a0, not a well-formed document",
        "c08f03e9 a0 00, goes on after its end",
        "c803e9 e9 d9a0, unknown instruction 0xE9",
        "c803e9 4041 d9a0, unknown instruction 0x40",
        "c803e9 0000 d9a0, character that XML does not allow",
        "c803e9 02efbfbf d9a0, character that XML does not allow",
        "c803e9 ab04 2d2d3e3c d9a0, comment",
        "c803e9 a90401 703f3e3c d9a0, processing instruction",
        "b40300000003eb00000007 613e3c c08f03eb a0, name that XML does not allow",
        "c803e9 c08f03ea c08f03ea d9a0, attribute twice",
        "c803e9 0041 c08f03ea d9a0, outside a start tag",
        "c803e9 c803ea 0031 0032 d9 d9a0, more than a value",
        "ae0100000400 75 b40100000003eb00000400 63 c08f03eb a0, namespace is not declared",
        "c803e9 d7 0041 d9a0, repeats an element",
        "c08f0999 a0, token tables lack",
        "95 0007 000161 0000 0000 96 0008 000161 0003 3e3c61 9b c08f03e9 a0, malformed DTD",
        "c803e9 a5 7fffffffffffffff, over 64 MB"
    })
    void whatWouldNotParseBackTheSameIsABadValue(String body, String cause) {
        assertThatThrownBy(() -> read(HEAD + body))
                .isInstanceOf(UnreadableLob.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aNameThatMayBeNewerThanTheTokenTablesIsLeftToRedo() {
        BinaryXml reader = new BinaryXml(Vocabulary.of(Map.of(), 5, List.of()), 6);
        byte[] stream = bytes(HEAD + "c08f0999 a0");
        reader.start((data, offset, length) -> {});
        reader.write(stream, 0, stream.length);
        assertThatThrownBy(reader::finish)
                .isInstanceOfSatisfying(
                        LostRow.class, lost -> assertThat(lost.inFlux()).isTrue());
    }

    @Test
    void nestingAndExpansionHaveLimits() {
        assertThat(read(HEAD + "c803e9".repeat(2000) + "d9".repeat(2000) + "a0"))
                .hasSize(7 * 2000 - 3);
        assertThatThrownBy(() -> read(HEAD + "c803e9".repeat(2001))).hasMessageContaining("more than 2000 deep");
        String longName = "b5 0400 00 000003eb 00000007" + "61".repeat(1024);
        assertThatThrownBy(() -> read(HEAD + longName + "c803e9 c08f03eb d7" + "8f".repeat(3000) + "d8d9a0"))
                .hasMessageContaining("expands more than 256 times");
    }

    @Test
    void aDocumentOfAnySizeIsNotHeld() {
        long[] written = {0};
        BinaryXml reader = new BinaryXml(NO_TOKENS, 0);
        reader.start((data, offset, length) -> written[0] += length);
        byte[] start = bytes(HEAD + "c803e9");
        byte[] text = bytes("a4ea60" + "78".repeat(60_000));
        reader.write(start, 0, start.length);
        for (int i = 0; i < 1200; i++) {
            reader.write(text, 0, text.length);
        }
        assertThat(written[0]).isGreaterThan(BinaryXml.MAX_HELD_BYTES);
        reader.write(bytes("d9a0"), 0, 2);
        reader.finish();
        assertThat(written[0]).isEqualTo(1200 * 60_000 + "<a></a>".length());
    }

    @Test
    void version2GoesToOraclesDecoderIfThatIsThere() {
        assertThat(read(VERSION_2)).isEqualTo("<t>1</t>");
        assertThatThrownBy(() -> OracleDecoder.from(ClassLoader.getPlatformClassLoader()))
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.reason()).isEqualTo(Reason.UNSUPPORTED))
                .hasMessageContaining("version 2")
                .hasMessageContaining("xmlparserv2");
    }

    @Test
    void version2WithWhiteSpaceThatOraclesDecoderLeavesOutIsABadValue() {
        assertThat(read(VERSION_2.replace("0031", "0031 eb1fff"))).isEqualTo("<t>1" + " ".repeat(8191) + "</t>");
        for (String run : List.of("ec0000000000002001", "ec4000000000100000")) {
            assertThatThrownBy(() -> read(VERSION_2.replace("0031", "0031" + run)))
                    .isInstanceOf(UnreadableLob.class)
                    .hasMessageContaining("white space");
        }
    }

    @Test
    void oraclesEventsGiveTheSameDocuments() {
        for (int seed = 0; seed < 30; seed++) {
            // Oracle's decoder drops the longest runs of white space that its encoder writes.
            String document = Documents.of(seed).replaceAll("\\s{8193}", " ");
            assertThat(events(byOracle(Judges.encode(document, true))))
                    .as("seed " + seed)
                    .isEqualTo(events(document));
        }
    }

    /** Left to itself, Oracle's decoder makes up text without end. */
    @Test
    void version2ThatIsCutShortIsABadValue() {
        byte[] whole = bytes(VERSION_2);
        for (int length = 3; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(cut, NO_TOKENS)).isInstanceOf(UnreadableLob.class);
        }
        for (String end : List.of("f501 00a0", "f501 3fa0", "f501 d9 00a0", "f501 a0", "f5a0")) {
            assertThatThrownBy(() -> read(VERSION_2.replace("f501 0031 d9a0", end)), end)
                    .isInstanceOf(UnreadableLob.class);
        }
    }

    @Test
    void editedStreamsGiveABadValueOrWellFormedText() {
        Random random = new Random(1);
        int read = 0;
        for (int i = 0; i < 1000; i++) {
            byte[] input = new byte[5];
            random.nextBytes(input);
            input[0] &= 0x7F;
            read += BinaryXmlFuzzer.isRead(input) ? 1 : 0;
        }
        assertThat(read).isBetween(30, 700);
    }
}
