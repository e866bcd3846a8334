package io.github.unrman.decoder.value;

import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.Random;
import java.util.stream.IntStream;
import oracle.sql.json.OracleJsonArray;
import oracle.sql.json.OracleJsonFactory;
import oracle.sql.json.OracleJsonGenerator;
import oracle.sql.json.OracleJsonObject;
import oracle.sql.json.OracleJsonValue;

/** Random documents, and their images as Oracle's own generator writes them. */
final class OsonImages {
    static final OracleJsonFactory FACTORY = new OracleJsonFactory();

    private OsonImages() {}

    static byte[] of(String json) {
        return of(parse(json));
    }

    static byte[] of(OracleJsonValue value) {
        ByteArrayOutputStream image = new ByteArrayOutputStream();
        try (OracleJsonGenerator generator = FACTORY.createJsonBinaryGenerator(image)) {
            generator.write(value);
        }
        return image.toByteArray();
    }

    static OracleJsonValue parse(String json) {
        return FACTORY.createJsonTextValue(new StringReader(json));
    }

    static OracleJsonValue draw(Random random, int depth) {
        int kind = random.nextInt(depth > 0 ? 20 : 14);
        if (kind >= 17) {
            OracleJsonArray array = FACTORY.createArray();
            IntStream.range(0, random.nextInt(8)).forEach(i -> array.add(draw(random, depth - 1)));
            return array;
        }
        if (kind >= 14) {
            OracleJsonObject object = FACTORY.createObject();
            IntStream.range(0, random.nextInt(14))
                    .forEach(i -> object.put(
                            random.nextInt(9) == 0 ? "k" + text(random, 200) : "k" + i, draw(random, depth - 1)));
            return object;
        }
        LocalDateTime time = LocalDateTime.of(1700, 1, 1, 0, 0).plusSeconds(random.nextLong(1L << 34));
        int nanos = random.nextInt(2) * random.nextInt(1_000_000) * (random.nextBoolean() ? 1000 : 1);
        return switch (kind) {
            case 0 -> random.nextBoolean() ? FACTORY.createNull() : FACTORY.createBoolean(random.nextBoolean());
            case 1, 2 -> FACTORY.createString(text(random, random.nextInt(20) == 0 ? 40_000 : 60));
            case 3 -> FACTORY.createDecimal(random.nextInt() >> random.nextInt(32));
            case 4 -> FACTORY.createDecimal(random.nextLong() >> random.nextInt(64));
            case 5 ->
                FACTORY.createDecimal(
                        new BigDecimal(new BigInteger(random.nextInt(120), random), random.nextInt(-40, 60)).negate());
            case 6 ->
                random.nextBoolean()
                        ? FACTORY.createDouble(random.nextGaussian() / random.nextInt(3))
                        : FACTORY.createFloat(random.nextFloat());
            case 7 -> FACTORY.createBinary(text(random, 20).getBytes(StandardCharsets.UTF_8));
            case 8 -> FACTORY.createDate(time);
            case 9 -> FACTORY.createTimestamp(time.withNano(nanos));
            case 10 ->
                FACTORY.createTimestampTZ(
                        time.withNano(nanos).atOffset(ZoneOffset.ofTotalSeconds(5400 * random.nextInt(-8, 9))));
            case 11 -> FACTORY.createIntervalYM(Period.of(random.nextInt(3), random.nextInt(12), 0));
            case 12 ->
                FACTORY.createIntervalDS(Duration.ofSeconds(random.nextInt(1 << 20) >> random.nextInt(21), nanos));
            default ->
                random.nextBoolean()
                        ? FACTORY.createVector(new float[] {random.nextFloat(), 2})
                        : FACTORY.createVector(new byte[] {-1, 7});
        };
    }

    private static String text(Random random, int maxLength) {
        int[] letters = "abc xyz\"\\/\n\t\u0001\u001Fé漢😀".codePoints().toArray();
        int[] drawn = random.ints(random.nextInt(maxLength), 0, letters.length)
                .map(i -> letters[i])
                .toArray();
        return new String(drawn, 0, drawn.length);
    }
}
