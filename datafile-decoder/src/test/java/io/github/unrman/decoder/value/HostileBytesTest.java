package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.TypeOverride;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever the bytes, a decoder gives a value or marks a bad one, and reads nothing of its neighbours into it. */
class HostileBytesTest {
    @ParameterizedTest
    @EnumSource(names = "OBJECT", mode = EnumSource.Mode.EXCLUDE)
    void damagedValuesOfEveryType(Kind kind) {
        OracleType type = OracleType.of(kind);
        check(new Column("C", type, TypeMapping.of(type, null)), Decoded.context(type));
    }

    @ParameterizedTest
    @ValueSource(strings = {"integer", "double", "decimal(9,3)", "decimal(38,11)"})
    void damagedNumbers(String asked) {
        OracleType type = OracleType.of(Kind.NUMBER);
        check(new Column("C", type, TypeOverride.of(asked, type, null)), Decoded.context(type));
    }

    @ParameterizedTest
    @ValueSource(strings = {"WE8DEC", "JA16SJIS", "JA16EUC", "ZHS32GB18030", "ZHT32EUC", "AL16UTF16LE"})
    void damagedText(OracleCharset charset) {
        check(Decoded.column("VARCHAR2(99)"), new ValueContext(charset, null, false));
    }

    @ParameterizedTest
    @MethodSource(Seeds.ALL)
    void damagedOson(int seed) throws IOException {
        Random random = new Random(seed);
        for (int i = 0; i < 100; i++) {
            byte[] image = OsonImages.of(OsonImages.draw(random, 2));
            for (int round = 0; round < 20; round++) {
                OsonFuzzer.fuzzerTestOneInput(damage(image, random));
            }
        }
    }

    private static void check(Column column, ValueContext context) {
        Random random = new Random(1);
        List<byte[]> whole = new ArrayList<>();
        for (PublishedValues published : PublishedValues.ofTypes("[A-Z].*")) {
            byte[] bytes = published.bytes();
            whole.add(published.type().matches("JSON|VECTOR") ? Arrays.copyOfRange(bytes, 30, bytes.length) : bytes);
        }
        List<byte[]> values = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            values.add(damage(whole.get(i % whole.size()), random));
        }
        List<String> forwards = Decoded.all(column, context, values);
        Collections.reverse(values);
        Collections.reverse(forwards);

        assertThat(Decoded.all(column, context, values)).isEqualTo(forwards);
    }

    private static byte[] damage(byte[] value, Random random) {
        byte[] damaged =
                Arrays.copyOf(value, random.nextInt(4) == 0 ? random.nextInt(1, value.length + 4) : value.length);
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
        return damaged;
    }
}
