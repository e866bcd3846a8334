package io.github.unrman.benchmarks.run;

import static io.github.unrman.benchmarks.run.Shape.columns;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.TypedTable;
import io.github.unrman.testdata.database.UserTypes;
import io.github.unrman.testdata.database.XmlTokens;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import io.github.unrman.testdata.value.LobStream;
import io.github.unrman.testdata.value.Stored;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Tables of other widths, types and character sets than the main one. */
final class ValueShapes {
    private static final LocalDateTime START = LocalDateTime.of(2020, 1, 1, 0, 0);
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    static final List<Shape> ALL = List.of(
            columns("narrow", 1, "NUMBER(5)", 16, (i, r) -> r.nextInt(1000)),
            columns("1,000 columns", 999, "NUMBER(9)", 8000, (i, r) -> r.nextInt(1_000_000)),
            columns("mostly NULL", 200, "NUMBER(9)", 260, (i, r) -> r.nextInt(20) == 0 ? r.nextInt(1_000_000) : null),
            columns("long text", 1, "VARCHAR2(4000)", 4000, (i, r) -> Texts.ASCII.upTo(4000, r)),
            text("ASCII", "VARCHAR2(200)", 220, Texts.ASCII, "AL32UTF8"),
            text("Japanese in AL32UTF8", "VARCHAR2(200)", 560, Texts.JAPANESE, "AL32UTF8"),
            text("Japanese in JA16SJIS", "VARCHAR2(200)", 400, Texts.JAPANESE, "JA16SJIS"),
            text("Japanese in NVARCHAR2", "NVARCHAR2(60)", 420, Texts.JAPANESE, "AL32UTF8"),
            text("accents in WE8MSWIN1252", "VARCHAR2(200)", 220, Texts.WESTERN, "WE8MSWIN1252"),
            columns("NUMBER", 8, "NUMBER", 80, (i, r) -> BigDecimal.valueOf(r.nextLong(1L << 40), r.nextInt(8))),
            columns(
                    "NUMBER(38,10)",
                    8,
                    "NUMBER(38,10)",
                    170,
                    (i, r) -> new BigDecimal(new BigInteger(bytes(14, r)), 10)),
            columns("BINARY_DOUBLE", 8, "BINARY_DOUBLE", 90, (i, r) -> r.nextGaussian()),
            columns("DATE", 8, "DATE", 80, (i, r) -> time(r).withNano(0)),
            columns(
                    "zoned TIMESTAMP, offset",
                    8,
                    "TIMESTAMP WITH TIME ZONE",
                    135,
                    (i, r) -> time(r).atOffset(ZoneOffset.ofHours(r.nextInt(-8, 9)))),
            columns("zoned TIMESTAMP, region", 8, "TIMESTAMP WITH TIME ZONE", 135, (i, r) -> time(r).atZone(BERLIN)),
            columns(
                    "local TIMESTAMP",
                    8,
                    "TIMESTAMP WITH LOCAL TIME ZONE",
                    120,
                    (i, r) -> time(r).atOffset(ZoneOffset.UTC)),
            columns(
                    "INTERVAL YEAR",
                    8,
                    "INTERVAL YEAR TO MONTH",
                    65,
                    (i, r) -> Period.of(r.nextInt(50), r.nextInt(12), 0)),
            columns("INTERVAL DAY", 8, "INTERVAL DAY TO SECOND", 120, (i, r) -> Duration.ofMillis(r.nextInt(1 << 30))),
            in23ai(columns("BOOLEAN", 30, "BOOLEAN", 80, (i, r) -> r.nextBoolean())),
            columns("ROWID", 8, "ROWID", 110, (i, r) -> "AAAR3sAAEAAA" + r.nextInt(100, 1000) + "AA" + r.nextInt(10)),
            columns("BFILE", 4, "BFILE", 170, (i, r) -> "SCANS/" + r.nextInt(1 << 30) + ".tif"),
            columns("RAW", 1, "RAW(2000)", 1200, (i, r) -> bytes(r.nextInt(1, 2001), r)),
            columns("LONG", 1, "LONG", 32_000, (i, r) -> Texts.ASCII.upTo(40_000, r)),
            columns("LONG RAW", 1, "LONG RAW", 32_000, (i, r) -> bytes(30_000, r)),
            columns("32K strings", 1, "VARCHAR2(32767)", 28_000, (i, r) -> Texts.ASCII.upTo(32_000, r)),
            columns("XMLTYPE", 1, "XMLTYPE", 1000, (i, r) -> "<note>" + Texts.ASCII.upTo(500, r) + "</note>"),
            binaryXml(),
            in23ai(columns("JSON changed in place", 1, "JSON", 150, (i, r) -> changedJson(r))),
            columns("UROWID", 8, "UROWID", 130, (i, r) -> "AAAR3sAAEAAA" + r.nextInt(100, 1000) + "AA" + r.nextInt(10)),
            columns(
                            "infinite NUMBER",
                            8,
                            "NUMBER",
                            45,
                            (i, r) -> r.nextInt(4) == 0 ? Stored.hex(r.nextBoolean() ? "00" : "ff65") : r.nextInt(1000))
                    .typed("C*=double"),
            in23ai(columns("JSON", 1, "JSON", 350, ValueShapes::json)),
            in23ai(columns("VECTOR", 1, "VECTOR", 2000, (i, r) -> vector(r))),
            typed("object", "APP.ADDRESS_T", 110, (i, r) -> address(r)),
            typed(
                    "VARRAY",
                    "APP.ADDRESSES_T",
                    500,
                    (i, r) -> Stream.generate(() -> address(r)).limit(5).toList()),
            typed(
                    "nested table",
                    "APP.VISITS_T",
                    700,
                    (i, r) -> Stream.generate(() -> address(r)).limit(5).toList()),
            typed("SDO_GEOMETRY", "MDSYS.SDO_GEOMETRY", 900, (i, r) -> line(r)),
            Shape.of(
                    Recipe.of(
                            "object table",
                            (database, rows) -> filled(
                                    database,
                                    types(database).objectTable(BenchmarkTable.NAME, "APP.ADDRESS_T"),
                                    rows,
                                    (i, r) -> address(r))),
                    120,
                    false),
            columns("CLOB in the row", 1, "CLOB", 900, (i, r) -> Texts.ASCII.upTo(500, r)),
            columns("CLOB by chunk list", 1, "CLOB", 50_000, (i, r) -> Texts.ASCII.upTo(30_000, r)),
            columns("BLOB by index", 1, "BLOB", 1_000_000, (i, r) -> bytes(1_000_000, r)),
            columns("BLOB, SecureFile", 1, "BLOB SECUREFILE", 100_000, (i, r) -> bytes(100_000, r)),
            columns(
                    "BLOB, SecureFile by header block",
                    1,
                    "BLOB SECUREFILE WITH HEADER BLOCKS",
                    1_000_000,
                    (i, r) -> bytes(1_000_000, r)),
            columns(
                    "CLOB, SecureFile compressed",
                    1,
                    "CLOB SECUREFILE COMPRESS",
                    50_000,
                    (i, r) -> Texts.ASCII.upTo(30_000, r)));

    private ValueShapes() {}

    private static Shape text(String name, String type, int rowBytes, Texts texts, String charset) {
        return columns(name, 4, type, rowBytes, (i, r) -> texts.upTo(60, r))
                .where((database, table) -> database.charset(charset));
    }

    private static Shape typed(String name, String type, int rowBytes, Shape.Maker<Object> value) {
        return Shape.of(
                Recipe.of(
                        name,
                        (database, rows) -> filled(
                                database,
                                types(database).table(BenchmarkTable.NAME, "ID NUMBER(10), C1 " + type),
                                rows,
                                (i, r) -> Arrays.asList(i, value.make(i, r)))),
                rowBytes,
                false);
    }

    private static UserTypes types(Database database) {
        return new UserTypes(database.root())
                .object("APP.GEO_T", "LAT NUMBER(8,6), LON NUMBER(9,6)")
                .object("APP.ADDRESS_T", "STREET VARCHAR2(80), ZIP NUMBER(5), GEO APP.GEO_T")
                .varray("APP.ADDRESSES_T", "APP.ADDRESS_T")
                .nestedTable("APP.VISITS_T", "APP.ADDRESS_T");
    }

    private static Table filled(Database database, TypedTable table, long rows, Shape.Maker<List<?>> row) {
        return table.rows(() -> LongStream.range(0, rows)
                        .mapToObj(i -> Objects.requireNonNull(row.make(i, new SplittableRandom(i)))
                                .toArray())
                        .iterator())
                .table()
                .in(database.tablespace(Recipe.TABLESPACE));
    }

    private static List<?> address(SplittableRandom random) {
        return List.of(Texts.ASCII.upTo(80, random), random.nextInt(99_999), List.of(degrees(random), degrees(random)));
    }

    private static List<?> line(SplittableRandom random) {
        return Arrays.asList(
                2002,
                4326,
                null,
                List.of(1, 2, 1),
                Stream.generate(() -> degrees(random)).limit(100).toList());
    }

    private static BigDecimal degrees(SplittableRandom random) {
        return BigDecimal.valueOf(random.nextInt(-89_999_999, 89_999_999), 6);
    }

    private static Shape binaryXml() {
        XmlTokens tokens = new XmlTokens(1);
        Shape.Maker<Object> order = (i, r) -> tokens.encode("<order xmlns='urn:shop' id='" + i + "'><note>"
                + Texts.ASCII.upTo(200, r) + "</note>"
                + ("<line item='" + r.nextInt(9999) + "'><price>" + r.nextInt(500) + ".99</price></line>").repeat(5)
                + "</order>");
        return columns("binary XML", 1, "XMLTYPE BINARY XML", 400, order).where((database, table) -> {
            // One document has all the names.
            order.make(0, new SplittableRandom(0));
            XmlTokens.addTo(database.root(), tokens);
        });
    }

    /** An object whose first value has moved to the update area, as a longer string. */
    private static LobStream changedJson(SplittableRandom random) {
        String text = HexFormat.of()
                .formatHex(
                        ("n" + random.nextLong(1_000_000_000L, 10_000_000_000L)).getBytes(StandardCharsets.US_ASCII));
        return LobStream.of(HexFormat.of()
                .parseHex("ff4a5a012106020004000e00002ce50000000201610162840201020008000d760000797a31"
                        + "0100000000000000000000000000000c0b" + text));
    }

    private static Shape in23ai(Shape shape) {
        return shape.where((database, table) -> database.release(Release.V23AI));
    }

    private static LocalDateTime time(SplittableRandom random) {
        return START.plusSeconds(random.nextInt(200_000_000)).withNano(1000 * random.nextInt(1_000_000));
    }

    private static byte[] bytes(int length, SplittableRandom random) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private static float[] vector(SplittableRandom random) {
        float[] vector = new float[384];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) random.nextGaussian();
        }
        return vector;
    }

    private static String json(long index, SplittableRandom random) {
        return "{\"id\":" + index + ",\"paid\":" + random.nextBoolean() + ",\"note\":\"" + Texts.ASCII.upTo(120, random)
                + "\",\"lines\":[{\"item\":" + random.nextInt(9999) + ",\"price\":" + random.nextInt(500)
                + ".99},{\"item\":" + random.nextInt(9999) + ",\"price\":null}]}";
    }
}
