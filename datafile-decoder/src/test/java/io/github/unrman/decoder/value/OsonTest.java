package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oracle.sql.json.OracleJsonGenerator;
import oracle.sql.json.OracleJsonValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OsonTest {
    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void textEqualsTheDriversTextOfItsOwnImages(int seed) {
        Random random = new Random(seed);
        List<byte[]> images = Stream.generate(() -> OsonImages.of(OsonImages.draw(random, 3)))
                .limit(200)
                .toList();
        List<String> decoded = Decoded.all("JSON", images);
        for (int i = 0; i < images.size(); i++) {
            StringWriter expected = new StringWriter();
            try (OracleJsonGenerator generator = OsonImages.FACTORY.createJsonTextGenerator(expected)) {
                generator.write(OsonImages.FACTORY.createJsonBinaryValue(ByteBuffer.wrap(images.get(i))));
            }
            assertThat(decoded.get(i)).doesNotStartWith(Decoded.BAD);
            assertThat(OsonImages.parse(decoded.get(i))).isEqualTo(OsonImages.parse(expected.toString()));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 255, 256, 70_000})
    void containersOfEverySize(int size) {
        String object = IntStream.range(0, size)
                .mapToObj(i -> "\"name" + i + "\":" + i)
                .collect(Collectors.joining(",", "{", "}"));
        String array = IntStream.range(0, size)
                .mapToObj(i -> "{\"a\":" + i + ",\"b\":[]}")
                .collect(Collectors.joining(",", "[", "]"));
        OracleJsonValue decoded = OsonImages.parse(decode(OsonImages.of(object)));

        assertThat(decoded.equals(OsonImages.parse(object))).isTrue();
        assertThat(decode(OsonImages.of(array))).isEqualTo(array);
    }

    @Test
    void nestingStopsAtOraclesLimit() {
        assertThat(decode(nested(1024, 1))).isEqualTo("[".repeat(1024) + "null" + "]".repeat(1024));
        assertThat(decode(nested(1025, 1))).contains("nested more than 1024 deep");
    }

    @Test
    void escapesCannotFillTheHeap() {
        int length = 12 << 20;
        ByteBuffer nulls = ByteBuffer.allocate(15 + length)
                .put(HexFormat.of().parseHex("ff4a5a011016"))
                .putInt(5 + length)
                .put((byte) 0x38)
                .putInt(length);

        assertThat(decode(nulls.array())).contains("over 64 MB of text");
    }

    @Test
    void anArrayThatHoldsItselfIsBad() {
        assertThat(decode(image(HexFormat.of().parseHex("c0010000")))).contains("nested more than");
    }

    @Test
    void sharedNodesCannotExpandWithoutLimit() {
        assertThat(decode(nested(2, 2))).isEqualTo("[[null,null],[null,null]]");
        assertThat(decode(nested(60, 2))).contains("times its size");
    }

    @ParameterizedTest
    @CsvSource({
        "ff4a5a0100160001 78,unknown type 0x78",
        "ff4a5a0400160001 30,version 4",
        "ff4a5a0100160001 3000,not well-formed",
        "ff4a5a0100160003 760000 01000000000000000000000000000003 760000,not well-formed",
        "ff4a5a0100160002 01ff,not well-formed",
        "7b7d,not well-formed"
    })
    void unknownLayoutsAreNamed(String hex, String cause) {
        assertThat(Decoded.one("JSON", hex.replace(" ", "")))
                .startsWith(Decoded.BAD)
                .contains(cause);
    }

    @Test
    void documentsThatWereChangedInPlaceAreAsOraclesDriverDecodesThem() throws IOException {
        List<String[]> cases = Files.readAllLines(Corpus.path("format/vectors/oson-updates.tsv")).stream()
                .skip(2)
                .map(line -> line.split("\t", -1))
                .toList();

        assertThat(cases)
                .hasSize(10)
                .allSatisfy(each ->
                        assertThat(Decoded.one("JSON", each[1])).as(each[0]).isEqualTo(each[2]));
    }

    private static String decode(byte[] image) {
        return Decoded.all("JSON", List.of(image)).get(0);
    }

    /** Arrays whose every element is the next array. */
    private static byte[] nested(int depth, int width) {
        int step = 2 + 2 * width;
        ByteBuffer tree = ByteBuffer.allocate(depth * step + 1);
        for (int level = 1; level <= depth; level++) {
            tree.put((byte) 0xC0).put((byte) width);
            for (int i = 0; i < width; i++) {
                tree.putShort((short) (level * step));
            }
        }
        return image(tree.put((byte) 0x30).array());
    }

    private static byte[] image(byte[] tree) {
        return ByteBuffer.allocate(13 + tree.length)
                .put(HexFormat.of().parseHex("ff4a5a012006000000"))
                .putShort((short) tree.length)
                .putShort((short) 0)
                .put(tree)
                .array();
    }
}
