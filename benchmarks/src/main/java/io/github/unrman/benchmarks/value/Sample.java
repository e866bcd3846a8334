package io.github.unrman.benchmarks.value;

import io.github.unrman.decoder.value.OracleCharset;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Random;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.CharacterSet;
import oracle.sql.DATE;
import oracle.sql.INTERVALDS;
import oracle.sql.INTERVALYM;
import oracle.sql.NUMBER;
import oracle.sql.TIMESTAMP;
import oracle.sql.TIMESTAMPTZ;
import oracle.sql.VECTOR;
import oracle.sql.json.OracleJsonFactory;
import oracle.sql.json.OracleJsonGenerator;

/** A column of typical values, encoded by Oracle's driver where it has an encoder. */
public enum Sample {
    NUMBER_INT64("NUMBER(10)"),
    NUMBER_DECIMAL("NUMBER(12,2)"),
    NUMBER_DECIMAL_38("NUMBER(38,10)"),
    NUMBER_TEXT("NUMBER"),
    FLOAT32("BINARY_FLOAT"),
    FLOAT64("BINARY_DOUBLE"),
    TEXT_ASCII("VARCHAR2(30)"),
    TEXT_UTF8("VARCHAR2(60)"),
    TEXT_UTF16("NVARCHAR2(30)", OracleCharset.AL16UTF16),
    TEXT_1252("VARCHAR2(30)", OracleCharset.WE8MSWIN1252),
    TEXT_GBK("VARCHAR2(30)", OracleCharset.ZHS16GBK),
    RAW_16("RAW(16)"),
    DATE_SECONDS("DATE"),
    TIMESTAMP_6("TIMESTAMP(6)"),
    TIMESTAMP_9("TIMESTAMP(9)"),
    TIMESTAMP_ZONED("TIMESTAMP WITH TIME ZONE"),
    TIMESTAMP_LOCAL("TIMESTAMP WITH LOCAL TIME ZONE"),
    INTERVAL_YM("INTERVAL YEAR TO MONTH"),
    INTERVAL_DS("INTERVAL DAY TO SECOND"),
    BOOLEAN("BOOLEAN"),
    ROWID("ROWID"),
    UROWID("UROWID"),
    BFILE("BFILE"),
    JSON("JSON"),
    VECTOR_128("VECTOR(128, FLOAT32)");

    private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz ";

    final String ddl;
    final OracleCharset charset;

    Sample(String ddl) {
        this(ddl, OracleCharset.AL32UTF8);
    }

    Sample(String ddl, OracleCharset charset) {
        this.ddl = ddl;
        this.charset = charset;
    }

    byte[] draw(Random random) throws SQLException {
        LocalDateTime time = LocalDateTime.of(2000, 1, 1, 0, 0).plusSeconds(random.nextInt(800_000_000));
        LocalDateTime micros = time.withNano(random.nextInt(1_000_000) * 1000);
        return switch (this) {
            case NUMBER_INT64 -> NUMBER.toBytes(random.nextLong(10_000_000_000L) >> random.nextInt(24));
            case NUMBER_DECIMAL, NUMBER_TEXT ->
                NUMBER.toBytes(BigDecimal.valueOf(random.nextLong(-1_000_000, 10_000_000), 2));
            case NUMBER_DECIMAL_38 -> NUMBER.toBytes(new BigDecimal(new BigInteger(90, random), 10));
            case FLOAT32 -> new BINARY_FLOAT((float) random.nextGaussian()).getBytes();
            case FLOAT64 -> new BINARY_DOUBLE(random.nextGaussian()).getBytes();
            case TEXT_ASCII -> text(random, LETTERS);
            case TEXT_UTF8, TEXT_UTF16, TEXT_1252 -> text(random, LETTERS + "é");
            case TEXT_GBK -> text(random, "开发一组二数据库表");
            case RAW_16 ->
                ByteBuffer.allocate(16)
                        .putLong(random.nextLong())
                        .putLong(random.nextLong())
                        .array();
            case DATE_SECONDS -> new DATE(time).getBytes();
            case TIMESTAMP_6, TIMESTAMP_LOCAL -> new TIMESTAMP(micros).getBytes();
            case TIMESTAMP_9 -> new TIMESTAMP(micros.plusNanos(random.nextInt(1000))).getBytes();
            case TIMESTAMP_ZONED -> new TIMESTAMPTZ(micros.atOffset(ZoneOffset.ofHours(2))).getBytes();
            case INTERVAL_YM ->
                INTERVALYM
                        .toIntervalym(Period.of(random.nextInt(99), random.nextInt(12), 0))
                        .getBytes();
            case INTERVAL_DS ->
                INTERVALDS
                        .toIntervalds(Duration.ofSeconds(random.nextInt(5_000_000)))
                        .getBytes();
            case BOOLEAN -> new byte[] {(byte) random.nextInt(2)};
            case ROWID ->
                ByteBuffer.allocate(10)
                        .putInt(70_000)
                        .putInt(random.nextInt())
                        .putShort((short) 7)
                        .array();
            case UROWID -> HexFormat.of().parseHex("02040100009a02c102fe");
            case BFILE -> HexFormat.of().parseHex("001a000108080000000100000000000000034449520005612e706e67");
            case JSON -> json(random);
            case VECTOR_128 ->
                VECTOR.ofFloat32Values(random.doubles(128).toArray()).getBytes();
        };
    }

    private byte[] text(Random random, String letters) throws SQLException {
        int[] drawn = random.ints(random.nextInt(5, 25), 0, letters.length())
                .map(letters::charAt)
                .toArray();
        return CharacterSet.make(charset.id()).convert(new String(drawn, 0, drawn.length));
    }

    private static byte[] json(Random random) {
        ByteArrayOutputStream image = new ByteArrayOutputStream();
        try (OracleJsonGenerator json = new OracleJsonFactory().createJsonBinaryGenerator(image)) {
            json.writeStartObject().write("fruit", "pineapple").write("quantity", random.nextInt(1000));
            json.writeStartArray("tags")
                    .write("fresh")
                    .write(random.nextBoolean())
                    .writeEnd()
                    .writeEnd();
        }
        return image.toByteArray();
    }
}
