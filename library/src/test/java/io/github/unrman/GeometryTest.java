package io.github.unrman;

import static io.github.unrman.ObjectShop.values;
import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.TypedTable;
import io.github.unrman.testdata.database.UserTypes;
import io.github.unrman.testdata.value.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SDO_GEOMETRY, judged by DuckDB's own reading of WKB and of well-known text. */
class GeometryTest {
    private static final String COLUMNS = "ID NUMBER(9), G MDSYS.SDO_GEOMETRY";

    @TempDir
    Path folder;

    private final Database database = new Database("ORCL");
    private final UserTypes types = new UserTypes(database.root());

    private static List<Object> sdo(int gtype, String elements, String ordinates) {
        return values(gtype, 27700, null, List.of(elements.split(" ", -1)), List.of(ordinates.split(" ", -1)));
    }

    private OracleBackup written() {
        database.write(folder.resolve("db"));
        return Reading.open(folder.resolve("db"));
    }

    @Test
    void theRealPointsAreGeometriesInWgs84() throws IOException {
        TypedTable table = types.table("APP.T", "ID NUMBER(8), NAME VARCHAR2(80), G MDSYS.SDO_GEOMETRY");
        Files.readAllLines(Corpus.path("format/vectors/object-values.tsv")).stream()
                .filter(line -> line.startsWith("DMP\tSTORE_LOCATIONS"))
                .forEach(line -> table.table()
                        .row(Stream.of(line.split("\t", -1)[2].split(" ", -1))
                                .map(Stored::hex)
                                .toArray()));
        Path file = folder.resolve("t.parquet");

        try (OracleBackup backup = written()) {
            backup.table("APP.T").scan().export(file);
        }
        assertThat(DuckDb.query("SELECT ST_AsText(G) FROM read_parquet($file) ORDER BY ID", file))
                .containsExactly(
                        List.of("POINT (-121.9 37.6)"), List.of("POINT (-121.8 37.7)"), List.of("POINT (-121.7 37.8)"));
        assertThat(DuckDb.schema(file).get(2)).startsWith("G GEOMETRY").contains("CRS84");
    }

    @Test
    void theSridMayHaveAPrecision() {
        types.object(
                        "MDSYS.SDO_GEOMETRY",
                        "SDO_GTYPE NUMBER, SDO_SRID NUMBER(9), SDO_POINT MDSYS.SDO_POINT_TYPE,"
                                + " SDO_ELEM_INFO MDSYS.SDO_ELEM_INFO_ARRAY, SDO_ORDINATES MDSYS.SDO_ORDINATE_ARRAY")
                .table("APP.T", COLUMNS)
                .row(1, sdo(2001, "1 1 1", "1 2"));
        Path file = folder.resolve("t.parquet");

        try (OracleBackup backup = written()) {
            backup.table("APP.T").scan().export(file);
        }
        assertThat(DuckDb.query("SELECT ST_AsText(G) FROM read_parquet($file)", file))
                .containsExactly(List.of("POINT (1 2)"));
        assertThat(DuckDb.footer(file).get("geo")).contains("\"oracle_srid\":27700");
    }

    @Test
    void everyStraightShapeIsWkb() {
        String far = IntStream.range(0, 6000).mapToObj(i -> i + ".5").collect(Collectors.joining(" "));
        Map<String, List<Object>> shapes = new LinkedHashMap<>();
        shapes.put("POINT Z (1 2 3)", values(3001, 27700, values(1, 2, 3), null, null));
        shapes.put("POINT (0.3333333333333333 2)", sdo(2001, "1 1 1", "0." + "3".repeat(38) + " 2"));
        shapes.put("LINESTRING (" + far.replaceAll("(\\S+ \\S+) ", "$1, ") + ")", sdo(2002, "1 2 1", far));
        shapes.put("LINESTRING (0 0, 1 1, 2 0)", sdo(2002, "1 4 2 1 2 1 3 2 1", "0 0 1 1 2 0"));
        shapes.put("LINESTRING M (0 0 5, 1 1 6)", sdo(3302, "1 2 1", "0 0 5 1 1 6"));
        shapes.put("LINESTRING ZM (0 0 7 5, 1 1 8 6)", sdo(4302, "1 2 1", "0 0 5 7 1 1 6 8"));
        shapes.put(
                "POLYGON ((0 1, 9 1, 9 8, 0 8, 0 1), (2 3, 2 5, 4 5, 4 3, 2 3))",
                sdo(2003, "1 1003 3 5 2003 3", "0 1 9 8 2 3 4 5"));
        shapes.put("MULTIPOINT (1 2, 3 4, 5 6)", sdo(2005, "1 1 2 5 1 1", "1 2 3 4 5 6"));
        shapes.put("MULTILINESTRING ((0 0, 1 1), (2 2, 3 3))", sdo(2006, "1 2 1 5 2 1", "0 0 1 1 2 2 3 3"));
        shapes.put(
                "MULTIPOLYGON (((0 0, 1 0, 0 1, 0 0)), ((5 5, 6 5, 5 6, 5 5)))",
                sdo(2007, "1 1003 1 9 1005 1 9 2 1", "0 0 1 0 0 1 0 0 5 5 6 5 5 6 5 5"));
        shapes.put("GEOMETRYCOLLECTION (POINT (7 7), LINESTRING (0 0, 1 1))", sdo(2004, "1 1 1 3 2 1", "7 7 0 0 1 1"));
        shapes.put(null, null);
        TypedTable table = types.table("APP.T", COLUMNS);
        int id = 0;
        for (List<Object> shape : shapes.values()) {
            table.row(id++, shape);
        }
        Path file = folder.resolve("t.parquet");
        Path text = folder.resolve("t.csv");

        try (OracleBackup backup = written()) {
            backup.table("APP.T").scan().export(file);
            backup.table("APP.T")
                    .scan(new ScanOptions().columnTypes(List.of("G=geometry")))
                    .export(text, Format.CSV);
        }
        List<List<String>> expected =
                shapes.keySet().stream().map(Collections::singletonList).toList();
        assertThat(DuckDb.query("SELECT ST_AsText(G) FROM read_parquet($file) ORDER BY ID", file))
                .isEqualTo(expected);
        assertThat(DuckDb.query("SELECT ST_AsText(G::GEOMETRY) FROM read_csv($file) ORDER BY ID", text))
                .isEqualTo(expected);
        assertThat(DuckDb.footer(file).get("geo")).contains("\"crs\":null,\"oracle_srid\":27700");
    }

    @Test
    void whatWkbCannotHoldIsBadAndComesOutAsAStruct() {
        Map<String, List<Object>> shapes = new LinkedHashMap<>();
        shapes.put("an arc", sdo(2002, "1 4 2 1 2 1 3 2 2", "0 0 1 1 2 2 3 1"));
        shapes.put("a circle", sdo(2003, "1 1003 4", "0 1 1 2 2 1"));
        shapes.put("SDO_GTYPE 3008", sdo(3008, "1 1007 3", "0 0 0 1 1 1"));
        shapes.put("type 1 and interpretation 0", sdo(2001, "1 1 1 3 1 0", "1 1 0.5 0.5"));
        shapes.put("do not fit together", sdo(2003, "1 1003 1", "0 0 1 0 1 1 0 1"));
        shapes.put("SRID 4326, but its column has SRID 27700", values(2001, 4326, values(1, 2, null), null, null));
        List<String> causes = List.copyOf(shapes.keySet());
        causes.forEach(cause -> types.table("APP.T" + causes.indexOf(cause), COLUMNS)
                .row(0, sdo(2001, "1 1 1", "1 2"))
                .row(1, shapes.get(cause)));
        Path file = folder.resolve("t.parquet");

        try (OracleBackup backup = written()) {
            for (String cause : causes) {
                Table table = backup.table("APP.T" + causes.indexOf(cause));
                assertRefused(Refusal.Kind.INPUT, () -> table.scan().export(file))
                        .contains("column G, ROWID", cause, "NAME=struct");
            }
            backup.table("APP.T1")
                    .scan(new ScanOptions().columnTypes(List.of("G=struct")).numbers("double"))
                    .export(file);
            assertThat(ObjectsTest.lines(backup.table("APP.T1").scan(), Format.JSON_LINES))
                    .contains(
                            "{\"ID\":1,\"G\":{\"SDO_GTYPE\":2003,\"SDO_SRID\":27700,\"SDO_POINT\":null,\"SDO_ELEM_INFO\":[1,1003,4],\"SDO_ORDINATES\":[0,1,1,2,2,1]}}");
            assertThat(String.join("", ObjectsTest.lines(backup.table("APP.T5").scan(), Format.SQL)))
                    .contains(
                            "\"MDSYS\".\"SDO_GEOMETRY\"(2001, 4326, \"MDSYS\".\"SDO_POINT_TYPE\"(1, 2, NULL), NULL, NULL)");
        }
        assertThat(DuckDb.query("SELECT G.SDO_ELEM_INFO::VARCHAR FROM read_parquet($file) WHERE ID = 1", file))
                .containsExactly(List.of("[1.0, 1003.0, 4.0]"));
    }
}
