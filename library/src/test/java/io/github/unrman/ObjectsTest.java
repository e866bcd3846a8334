package io.github.unrman;

import static io.github.unrman.ObjectShop.values;
import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.TypedTable;
import io.github.unrman.testdata.database.UserTypes;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.value.Stored;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Objects, VARRAYs, nested tables and object tables, on their ways out. */
class ObjectsTest {
    private static final int ROWS = 400;

    @TempDir
    Path folder;

    private final Database database = new Database("ORCL");
    private final UserTypes types = ObjectShop.types(database);

    static LongStream seeds() {
        return Reading.seeds(2);
    }

    private OracleBackup written() {
        database.write(folder.resolve("db"));
        return Reading.open(folder.resolve("db"));
    }

    static List<String> lines(Scan scan, Format format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        scan.export(out, format);
        return out.toString(StandardCharsets.UTF_8).lines().toList();
    }

    private static List<String> json(OracleBackup backup, String table) {
        return lines(backup.table(table).scan(), Format.JSON_LINES).stream()
                .map(line -> line.replace('"', '\''))
                .toList();
    }

    private static List<String> parsed(Stream<String> documents) throws IOException {
        List<String> rows = new ArrayList<>();
        for (String document : documents.toList()) {
            rows.add(ObjectShop.plain(
                            JSON.std.without(JSON.Feature.USE_DEFERRED_MAPS).anyFrom(document))
                    .toString());
        }
        return rows.stream().sorted().toList();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void seededValuesComeOutAlikeInParquetTextAndJava(long seed) throws IOException {
        database.seed(seed).nationalCharset(seed % 2 == 0 ? "AL16UTF16" : "UTF8");
        TypedTable table = ObjectShop.fill(types.table("APP.T", ObjectShop.COLUMNS), seed, ROWS);
        table.table().chained(row -> row % 13 == 5).migrated(row -> row % 17 == 3);
        table.storage(1).migrated(row -> row % 7 == 3);
        Backup.of(Layout.uncompressed(seed))
                .datafiles(database.write(folder.resolve("db")).paths())
                .writeTo(folder.resolve("backup"));
        List<String> expected = LongStream.range(0, ROWS)
                .mapToObj(id -> ObjectShop.plain(ObjectShop.row(seed, id)).toString())
                .sorted()
                .toList();
        Path file = folder.resolve("t.parquet");

        try (OracleBackup backup = Reading.open(folder.resolve("backup"))) {
            Scan scan = backup.table("APP.T").scan();
            scan.export(file);
            List<String> pulled = new ArrayList<>();
            try (BatchReader reader = scan.reader()) {
                for (ColumnBatch next = reader.next(); next != null; next = reader.next()) {
                    ColumnBatch batch = next;
                    IntStream.range(0, batch.rowCount())
                            .forEach(row -> pulled.add(
                                    IntStream.range(0, batch.columns().size())
                                            .mapToObj(column -> ObjectShop.plain(Values.get(batch, column, row)))
                                            .toList()
                                            .toString()));
                }
            }
            Query odd = Query.parse("SELECT * FROM APP.T WHERE TAGS IS NULL AND ID > 9");

            assertThat(pulled.stream().sorted().toList()).isEqualTo(expected);
            assertThat(parsed(lines(scan, Format.JSON_LINES).stream())).isEqualTo(expected);
            assertThat(parsed(
                            lines(backup.table("APP.T").scan(new ScanOptions().query(odd)), Format.JSON_LINES)
                                    .stream()))
                    .hasSizeGreaterThan(20)
                    .isEqualTo(LongStream.range(10, ROWS)
                            .mapToObj(id -> ObjectShop.row(seed, id))
                            .filter(row -> row[2] == null)
                            .map(row -> ObjectShop.plain(row).toString())
                            .sorted()
                            .toList());
            scan.export(folder.resolve("t.csv"), Format.CSV);
        }
        assertThat(parsed(DuckDb.query("SELECT to_json(t)::VARCHAR FROM read_parquet($file) t", file).stream()
                        .map(row -> row.get(0))))
                .isEqualTo(expected);
        String fromCsv =
                "SELECT json_array(ID::INT, HOME::JSON, TAGS::JSON, LINES::JSON, NOTES::JSON, VISITS::JSON, GRID::JSON)::VARCHAR FROM read_csv($file, all_varchar = true)";
        assertThat(parsed(
                        DuckDb.query(fromCsv, folder.resolve("t.csv")).stream().map(row -> row.get(0))))
                .isEqualTo(expected);
        assertThat(DuckDb.schema(file))
                .contains(
                        "HOME STRUCT(STREET VARCHAR, GEO STRUCT(LAT BIGINT, LON BIGINT), PHONES VARCHAR[], MEMOS VARCHAR[])",
                        "GRID VARCHAR[][]");
    }

    @Test
    void elementsThatDoNotFitInMemoryAreReadAgain() {
        TypedTable table = ObjectShop.fill(types.table("APP.T", ObjectShop.COLUMNS), 1, 3 * ROWS);
        table.storage(1).migrated(row -> row % 7 == 3);

        try (OracleBackup backup = written()) {
            List<String> held = json(backup, "APP.T");
            System.setProperty("unrman.nestedTableBytes", "70000");
            assertThat(json(backup, "APP.T")).isEqualTo(held);
            System.setProperty("unrman.nestedTableBytes", "1000");
            assertRefused(Refusal.Kind.INPUT, () -> json(backup, "APP.T"))
                    .contains("the list of its collections", "larger heap");
        } finally {
            System.clearProperty("unrman.nestedTableBytes");
        }
    }

    @Test
    void elementsInAnIndexOrganizedTableAreReadAgainToo() {
        TypedTable table = types.table("APP.T", "ID NUMBER(9), NOTES APP.NOTES_T");
        table.table().rows(300, id -> new Object[] {id, Stored.hex("%032x".formatted(id))});
        table.storage(0).indexOrganized("NESTED_TABLE_ID", "COLUMN_VALUE").rows(600, i ->
                new Object[] {Stored.hex("%032x".formatted(i / 2)), i % 2 == 0 ? "a" + i / 2 : "b".repeat(150)});

        try (OracleBackup backup = written()) {
            List<String> held = json(backup, "APP.T");
            assertThat(held).hasSize(300).contains("{'ID':7,'NOTES':['a7','" + "b".repeat(150) + "']}");
            System.setProperty("unrman.nestedTableBytes", "40000");
            assertThat(json(backup, "APP.T")).isEqualTo(held);
        } finally {
            System.clearProperty("unrman.nestedTableBytes");
        }
    }

    @Test
    void anEmptyLobIsNotANullElement() {
        types.nestedTable("APP.TEXTS_T", "CLOB").object("APP.DOC_T", "BODY CLOB");
        types.table("APP.T", "TEXTS APP.TEXTS_T, DOC APP.DOC_T")
                .row(values("a", "", null), values(""))
                .row(values(null, "", "a"), values(""));

        try (OracleBackup backup = written()) {
            assertThat(json(backup, "APP.T")).hasSize(2).containsOnly("{'TEXTS':['',null,'a'],'DOC':{'BODY':''}}");
        }
    }

    @Test
    void aNullElementAndAnEmptyObjectComeInOneOrder() {
        types.nestedTable("APP.GEOS_T", "APP.GEO_T")
                .table("APP.T", "GEOS APP.GEOS_T")
                .row(values(null, values(null, null)))
                .row(values(values(null, null), null));

        try (OracleBackup backup = written()) {
            assertThat(json(backup, "APP.T")).hasSize(2).containsOnly("{'GEOS':[{'LAT':null,'LON':null},null]}");
        }
    }

    @Test
    void theRealColumnsOfAnObjectDecode() throws IOException {
        String line = Files.readAllLines(Corpus.path("format/vectors/object-values.tsv")).stream()
                .filter(each -> each.startsWith("DMP\tCUSTOMER_PROFILE"))
                .findFirst()
                .orElseThrow();
        types.object("APP.A", "STREET VARCHAR2(80), CITY VARCHAR2(60), COUNTRY VARCHAR2(40), POSTAL VARCHAR2(20)")
                .table("APP.T", "ID NUMBER(8), EMP NUMBER(6), ADDR APP.A")
                .table()
                .row(Stream.of(line.split("\t", -1)[2].split(" ", -1))
                        .map(Stored::hex)
                        .toArray());

        try (OracleBackup backup = written()) {
            assertThat(json(backup, "APP.T"))
                    .containsExactly(
                            "{'ID':1,'EMP':1,'ADDR':{'STREET':'1 Main St','CITY':'Springfield','COUNTRY':'US','POSTAL':'00001'}}");
        }
    }

    @Test
    void everyScalarTypeIsAsInAColumn() {
        String attributes =
                "N NUMBER, D NUMBER(9,2), W NUMBER(30,1), F BINARY_DOUBLE, C CHAR(3), T DATE, S TIMESTAMP(9),"
                        + " Z TIMESTAMP(3) WITH TIME ZONE, R RAW(4), Y INTERVAL YEAR(3) TO MONTH, I INTERVAL DAY(2) TO SECOND(6)";
        Object[] values = {
            "0.0123",
            "-1.25",
            "9".repeat(29) + ".5",
            -0.1,
            "a",
            "1969-12-31T23:59:59",
            "2020-01-01T00:00:00.000000001",
            OffsetDateTime.parse("2024-02-29T23:30:00.123+05:30"),
            new byte[] {0, -1},
            Period.of(1, 2, 0),
            Duration.ofSeconds(-90_061)
        };
        types.table("APP.FLAT", attributes).row(values);
        types.object("APP.ALL_T", attributes)
                .varray("APP.ALLS_T", "APP.ALL_T")
                .object("APP.DOC_T", "BODY CLOB, PHOTO BLOB");
        types.table("APP.T", "O APP.ALL_T, V APP.ALLS_T, L APP.DOC_T")
                .row(values(values), List.of(values(values)), values("é".repeat(9000), new byte[] {1}));

        try (OracleBackup backup = written()) {
            String flat = json(backup, "APP.FLAT").get(0);
            backup.table("APP.FLAT").scan().export(folder.resolve("flat.parquet"));
            backup.table("APP.T").scan().export(folder.resolve("t.parquet"));

            assertThat(json(backup, "APP.T"))
                    .containsExactly("{'O':" + flat + ",'V':[" + flat + "],'L':{'BODY':'" + "é".repeat(9000)
                            + "','PHOTO':'01'}}");
            assertThat(DuckDb.query(
                            "SELECT COLUMNS(*)::VARCHAR FROM (SELECT unnest(V[1]) FROM read_parquet($file))",
                            folder.resolve("t.parquet")))
                    .isEqualTo(DuckDb.rows(folder.resolve("flat.parquet")));
        }
    }

    @Test
    void anObjectTableHasItsAttributesAsColumns() {
        types.object("APP.TRIP_T", "NAME VARCHAR2(9), START APP.GEO_T, END APP.GEO_T, NOTES APP.NOTES_T")
                .objectTable("APP.TRIPS", "APP.TRIP_T")
                .row("both", values(1, 2), values(null, null), values("b", "a"))
                .row("one", null, values(3, 4), null)
                .row("none", null, null, values())
                .table()
                .primaryKey("TRIPS_PK", "NAME");

        try (OracleBackup backup = written()) {
            assertThat(json(backup, "APP.TRIPS"))
                    .containsExactlyInAnyOrder(
                            "{'NAME':'both','START':{'LAT':1,'LON':2},'END':{'LAT':null,'LON':null},'NOTES':['a','b']}",
                            "{'NAME':'one','START':null,'END':{'LAT':3,'LON':4},'NOTES':null}",
                            "{'NAME':'none','START':null,'END':null,'NOTES':[]}");
            assertThat(backup.table("APP.TRIPS").ddl())
                    .contains(
                            "CREATE TABLE APP.TRIPS OF APP.TRIP_T\nNESTED TABLE NOTES STORE AS TRIPS_NT10;",
                            "PRIMARY KEY (NAME)");
        }
    }

    @Test
    void indicatorsThatLeaveTwoReadingsAreABadValue() {
        types.marksInnerObjects(false).object("APP.TRIP_T", "NAME VARCHAR2(9), START APP.GEO_T, END APP.GEO_T");
        types.table("APP.T", "TRIP APP.TRIP_T").row(values("x", null, values(null, null)));
        types.table("APP.STALE", "GEO APP.GEO_T").table().row(null, 1, 2);

        try (OracleBackup backup = written()) {
            assertRefused(Refusal.Kind.INPUT, () -> json(backup, "APP.T"))
                    .contains("column TRIP, ROWID", "which of its objects are NULL");
            assertRefused(Refusal.Kind.INPUT, () -> json(backup, "APP.STALE")).contains("null indicators");
            assertThat(backup.probe().toString()).contains("02 (set(empty)(empty))");
        }
    }

    @Test
    void aBadLeafOrImageCostsOnlyItsValue() {
        types.table("APP.T", "ID NUMBER(1), LINES APP.LINES_T")
                .row(1, values())
                .row(2, values(values("a", values(1, 2), null), values("b", values(3, "0.5"), null)))
                .row(3, Stored.hex("808801090101000100"))
                .row(4, values(values("c", null, null)));

        try (OracleBackup backup = written()) {
            Table table = backup.table("APP.T");
            assertRefused(Refusal.Kind.INPUT, () -> json(backup, "APP.T"))
                    .contains("column LINES, ROWID", "in element.GEO.LON");
            assertThat(lines(table.scan(new ScanOptions().badValuesAsNull(true)), Format.JSON_LINES))
                    .containsExactlyInAnyOrder(
                            "{\"ID\":1,\"LINES\":[]}",
                            "{\"ID\":2,\"LINES\":null}",
                            "{\"ID\":3,\"LINES\":null}",
                            "{\"ID\":4,\"LINES\":[{\"ITEM\":\"c\",\"GEO\":null,\"TAGS\":null}]}");
        }
    }

    @Test
    void aLocatorIsFoundBehindTheStartOfAnImage() {
        String image = HexFormat.of().formatHex(types.image("APP.LINES_T", values(values("c", null, null))));
        int length = image.length() / 2;
        String locator = "00540001010c00000001" + "00000001000000000007"
                + "%04x090000000000%04x000000000001".formatted(16 + length, length) + image;
        types.table("APP.T", "LINES APP.LINES_T").row(Stored.hex("9801fe000000000311000100" + locator));
        types.table("APP.ODD", "LINES APP.LINES_T").row(Stored.hex("9801060101" + "00"));

        try (OracleBackup backup = written()) {
            assertThat(json(backup, "APP.T")).containsExactly("{'LINES':[{'ITEM':'c','GEO':null,'TAGS':null}]}");
            assertRefused(Refusal.Kind.INPUT, () -> json(backup, "APP.ODD"))
                    .contains("in a LOB, in a layout that is not known");
        }
    }

    @Test
    void whatCannotBeProvedIsRefusedByName() {
        types.object("APP.SHAPE_T", "N NUMBER")
                .subtype("APP.DISC_T", "APP.SHAPE_T")
                .varray("APP.SHAPES_T", "APP.SHAPE_T");
        types.object("APP.DOC_T", "BODY CLOB").varray("APP.DOCS_T", "APP.DOC_T").varray("APP.DEEP0", "NUMBER");
        IntStream.range(0, 33).forEach(i -> types.varray("APP.DEEP" + (i + 1), "APP.DEEP" + i));
        types.object("APP.WIDE0", "A NUMBER, B NUMBER");
        IntStream.range(0, 12).forEach(i -> types.object("APP.WIDE" + (i + 1), "A APP.WIDE" + i + ", B APP.WIDE" + i));
        types.varray("APP.WIDES", "APP.WIDE12");
        types.table(
                "APP.T",
                "SHAPES APP.SHAPES_T, DOCS APP.DOCS_T, DEEP APP.DEEP33, WIDE APP.WIDES, OLD APP.TAGS_T, R APP.TAGS_T, FINE APP.DEEP31");
        database.root()
                .amend("coltype$", Map.of("intcol#", 5), Map.of("flags", 0x108))
                .amend("coltype$", Map.of("intcol#", 6), Map.of("flags", 0x10));

        try (OracleBackup backup = written()) {
            assertThat(backup.table("APP.T").columns())
                    .extracting(TableColumn::refusal)
                    .satisfiesExactly(
                            why -> assertThat(why).contains("subtypes"),
                            why -> assertThat(why).contains("LOB"),
                            why -> assertThat(why).contains("more than 32 deep"),
                            why -> assertThat(why).contains("more than 4096 attributes"),
                            why -> assertThat(why).contains("ALTER TYPE"),
                            why -> assertThat(why).contains("REF"),
                            why -> assertThat(why).isNull());
        }
    }

    @Test
    void aNestedTableIsHeldToTheChecksOfItsParent() {
        types.table("APP.OPEN", "NOTES APP.NOTES_T")
                .row(values("a", "b"))
                .storage(0)
                .locked(row -> row == 1);
        TypedTable holed = types.table("APP.HOLED", "NOTES APP.NOTES_T").row(Collections.nCopies(2000, "note"));
        WrittenDatabase written = database.write(folder.resolve("db"));
        written.segment(holed.storage(0)).blockOf(1000).edit(block -> block.putInt(24, 1));

        try (OracleBackup backup = Reading.open(folder.resolve("db"));
                OracleBackup salvage =
                        Reading.open(folder.resolve("db"), Reading.options().salvage(true))) {
            assertRefused(Refusal.Kind.UNSETTLED, () -> json(backup, "APP.OPEN"))
                    .contains("APP.OPEN_NT1");
            assertRefused(Refusal.Kind.INPUT, () -> json(backup, "APP.HOLED")).contains("APP.HOLED_NT1", "missing");
            assertRefused(Refusal.Kind.INPUT, () -> json(salvage, "APP.HOLED")).contains("APP.HOLED_NT1");
            assertThat(salvage.table("APP.OPEN").scan().forEach(batch -> {}).rowsInDoubt())
                    .isOne();
            String setId = Reading.rows(
                            salvage.table("APP.HOLED").scan(new ScanOptions().columnTypes(List.of("NOTES=bytes"))))
                    .get(0)
                    .get(0);
            assertThat(Reading.rows(salvage.table("APP.HOLED_NT1").scan()))
                    .hasSizeBetween(1500, 1999)
                    .containsOnly(List.of("note", setId));
        }
    }

    @Test
    void aBatchLeavesStorageTablesToTheirParents() throws IOException {
        types.table("APP.T", "HOME APP.ADDRESS_T").row(values("x", null, null, values("m")));

        try (OracleBackup backup = written()) {
            backup.export(folder.resolve("out"), new BatchOptions().schemas(List.of("APP")));
        }
        assertThat(folder.resolve("out/APP").toFile().list()).containsExactly("T.parquet");
        assertThat(Files.readString(folder.resolve("out/schema.sql")))
                .contains("HOME APP.ADDRESS_T\n)\nNESTED TABLE HOME.MEMOS STORE AS T_NT6;");
    }

    @Test
    void aScriptCallsTheConstructors() {
        types.table("APP.T", "HOME APP.ADDRESS_T, LINES APP.LINES_T")
                .row(values("it's", values(1, null), values(), null), values((Object) null));
        types.table("APP.LONG", "NOTES APP.NOTES_T").row(Collections.nCopies(1000, "n"));

        try (OracleBackup backup = written()) {
            assertThat(lines(backup.table("APP.T").scan(), Format.SQL))
                    .contains(
                            "INSERT INTO \"APP\".\"T\" (\"HOME\", \"LINES\") VALUES (\"APP\".\"ADDRESS_T\"('it''s', \"APP\".\"GEO_T\"(1, NULL), \"APP\".\"TAGS_T\"(), NULL), \"APP\".\"LINES_T\"(NULL));");
            List<String> script = lines(backup.table("APP.LONG").scan(), Format.SQL);
            assertThat(script)
                    .allMatch(line -> !line.isEmpty() && line.length() < 300)
                    .containsSequence(
                            "BEGIN", "INSERT INTO \"APP\".\"LONG\" (\"NOTES\") VALUES (unrman$1);", "END;", "/");
            assertThat(String.join("", script))
                    .contains("DECLAREunrman$1 \"APP\".\"NOTES_T\" := \"APP\".\"NOTES_T\"(" + "'n', ".repeat(999)
                            + "'n');BEGIN");
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> backup.table("APP.T").scan().export(folder.resolve("t.dat"), Format.SQL_LOADER))
                    .contains("column HOME", "SQL script");
        }
    }

    @Test
    void aDifferenceSeesAChangeInTheElementsAlone() throws IOException {
        TypedTable table = types.table("APP.T", "ID NUMBER(9), NOTES APP.NOTES_T")
                .row(1, values("a", "b"))
                .row(2, values("c", "d"));
        WrittenDatabase first = database.write(folder.resolve("first"));
        Backup.of(Layout.uncompressed(1))
                .datafiles(first.paths())
                .tag("FIRST")
                .writeTo(folder.resolve("backups/first"));
        // The first row's elements only change places.
        table.storage(0)
                .update(0, table.setId(0), "b")
                .update(1, table.setId(0), "a")
                .update(3, table.setId(1), "e");
        Backup.of(Layout.uncompressed(1))
                .datafiles(database.writeAfter(first, folder.resolve("second")).paths())
                .writeTo(folder.resolve("backups/second"));

        try (OracleBackup backup = Reading.open(folder.resolve("backups"))) {
            assertThat(Reading.rows(backup.diff(
                            "APP.T", new DiffOptions().fromTag("FIRST").before(true), new ScanOptions())))
                    .containsExactly(List.of("UPDATE", "2", "[c, e]", "2", "[c, d]"));
        }
    }
}
