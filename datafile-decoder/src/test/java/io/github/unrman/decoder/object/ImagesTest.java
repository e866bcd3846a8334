package io.github.unrman.decoder.object;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ImagesTest {
    private static final OracleType RAW = OracleType.sized(Kind.RAW, 2000, false);
    private static final OracleType RAWS = Images.varray(RAW);
    private static final OracleType TEXT = ObjectFuzzer.TEXT;

    private static List<String[]> real(String source) throws IOException {
        return Files.readAllLines(Corpus.path("format/vectors/object-values.tsv")).stream()
                .map(line -> line.split("\t", -1))
                .filter(fields -> fields[0].equals(source))
                .toList();
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex);
    }

    @Test
    void theRealImagesOfObjectsGiveWhatWasInserted() throws IOException {
        OracleType address = Images.object("ADDRESS_T", TEXT, TEXT, TEXT, TEXT);

        assertThat(real("EXP"))
                .extracting(line ->
                        Images.text(line[1].startsWith("SDO") ? ObjectFuzzer.GEOMETRY : address, bytes(line[2])))
                .containsExactly(
                        "[2001, 4326, [-121.9, 37.6, null], null, null]",
                        "[2001, 4326, [-121.8, 37.7, null], null, null]",
                        "[2001, 4326, [-121.7, 37.8, null], null, null]",
                        "[1 Main St, Springfield, US, 00001]");
    }

    /** Their types are not known, so an element is taken as bytes. */
    @Test
    void theRealVarraysHaveTheirElements() throws IOException {
        List<String[]> columns = real("F19").stream()
                .filter(line -> line[1].startsWith("VARRAY"))
                .toList();

        assertThat(columns)
                .hasSize(14)
                .allSatisfy(line -> assertThat(Images.text(RAWS, bytes(line[2])).replace(" bytes", ""))
                        .isEqualTo("[" + line[3].replaceAll(".* of | bytes", "") + "]"));
    }

    /** The shapes are read off the bytes: prefixes with type ids, images in images, and NULLs of both kinds. */
    @Test
    void theRealImagesWithinImagesParseToTheirLastByte() throws IOException {
        Map<String, byte[]> byOffset = real("F19").stream()
                .collect(Collectors.toMap(line -> line[1].replaceAll(".* ", ""), line -> bytes(line[2])));
        OracleType absent = Images.object("N", RAW);

        assertThat(Images.text(
                        Images.varray(Images.object("F", RAWS, absent, TEXT, RAW, RAW)), byOffset.get("1539574")))
                .isEqualTo("[[[6 bytes], null, (([0-9]+)-)?(([0-9]*n|([0-9]+))), 1 bytes, null]]");
        assertThat(Images.text(Images.varray(Images.object("D", RAWS, RAW, RAW, RAW)), byOffset.get("1672946")))
                .isEqualTo("[[[234 bytes], null, null, null]]");
        assertThat(Images.text(Images.object("T", RAWS, absent, TEXT), byOffset.get("1238878")))
                .isEqualTo("[[5 bytes], null, .]");
    }

    @Test
    void anImageOfAnotherShapeOrLengthIsBad() {
        String address = "8401220931204d61696e2053740b537072696e676669656c64025553053030303031";
        OracleType four = Images.object("T", TEXT, TEXT, TEXT, TEXT);

        for (OracleType other :
                List.of(Images.object("T", TEXT, TEXT, TEXT), Images.object("T", TEXT, TEXT, TEXT, TEXT, TEXT), RAWS)) {
            assertThatThrownBy(() -> Images.text(other, bytes(address))).hasMessageContaining("not a packed image");
        }
        assertThatThrownBy(() -> Images.text(four, bytes(address + "00"))).hasMessageContaining("not a packed image");
    }

    @Test
    void nullElementsCannotExpandWithoutBound() {
        OracleType[] attributes = Collections.nCopies(1000, RAW).toArray(OracleType[]::new);
        ByteBuffer image = ByteBuffer.allocate(3013)
                .put(bytes("8c01fe"))
                .putInt(3013)
                .put(bytes("00fe"))
                .putInt(3000);
        Arrays.fill(image.array(), image.position(), image.limit(), (byte) 0xFF);

        assertThatThrownBy(() -> Images.text(Images.varray(Images.object("T", attributes)), image.array()))
                .hasMessageContaining("more than 2097152 attributes and elements");
    }

    @Test
    void theFuzzersSeedsAreValidAndTheirMutantsDoNoHarm() {
        SplittableRandom random = new SplittableRandom(1);
        for (byte[] seed : ObjectFuzzer.seeds()) {
            assertThat(ObjectFuzzer.read(seed)).isTrue();
            int read = 0;
            for (int i = 0; i < 500; i++) {
                byte[] mutant = seed.clone();
                mutant[random.nextInt(mutant.length)] = (byte) random.nextInt(256);
                read += ObjectFuzzer.read(mutant) ? 1 : 0;
            }
            assertThat(read).isBetween(1, 499);
        }
    }
}
