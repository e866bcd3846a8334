package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.internal.batch.FileNames;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Trait;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tables a batch takes, and under which names. */
class BatchChoiceTest {
    @TempDir
    static Path source;

    @TempDir
    Path folder;

    @BeforeAll
    static void write() {
        Database database = new Database("ORCL");
        database.pdb("PDB$SEED").table("SALES.SEEDED", "ID NUMBER").row(1);
        database.pdb("B").table("SALES.ORDERS", "ID NUMBER").row(2);
        var a = database.pdb("A");
        for (String name : List.of("SALES.ORDERS", "SALES.ORDER_LINES", "HR.STAFF", "XDB.OLD", "SYSTEM.MINE")) {
            a.table(name, "ID NUMBER").row(1);
        }
        a.table("HR.GONE", "ID NUMBER").row(1).with(Trait.IN_RECYCLE_BIN);
        a.table("HR.IOT", "ID NUMBER, A NUMBER, B NUMBER")
                .indexOrganized("ID")
                .overflowAfter("A")
                .row(1, 2, 3);
        a.table("SYSTEM.LOGINS", "PASSWORD VARCHAR2(9)").row("x");
        database.write(source);
    }

    @Test
    void allMeansUsersLiveTablesInAFolderForEachContainer() throws IOException {
        BatchResult result = Batches.export(source, folder, new BatchOptions());
        assertThat(result.partial()).isFalse();
        assertThat(Batches.files(folder))
                .containsOnlyKeys(
                        "manifest.json",
                        "schema.sql",
                        "A/HR/IOT.parquet",
                        "A/HR/STAFF.parquet",
                        "A/SALES/ORDERS.parquet",
                        "A/SALES/ORDER_LINES.parquet",
                        "B/SALES/ORDERS.parquet");
        assertThat(DuckDb.rows(folder.resolve("B/SALES/ORDERS.parquet"))).containsExactly(List.of("2"));
        assertThat(DuckDb.rows(folder.resolve("A/HR/IOT.parquet"))).containsExactly(List.of("1", "2", "3"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sales;          |                   | A.SALES.ORDERS A.SALES.ORDER_LINES B.SALES.ORDERS
            b . sales , hr  | o*s,?taff         | A.HR.STAFF B.SALES.ORDERS
                            | %_lines  ,a.hr.i* | A.HR.IOT A.SALES.ORDER_LINES
                            | *.*d*.m*,*.*e     | !no table fits *.*d*.m*
                            | xdb.*             | A.XDB.OLD
            system          |                   | A.SYSTEM.MINE
            system          | logins            | A.SYSTEM.LOGINS
            pdb$seed.sales  |                   | PDB$SEED.SALES.SEEDED
            sals            |                   | !SALES
            hr              | "staff"           | !no table fits "staff"
            hr              | my table          | !needs double quotes
            """)
    void patternsChoose(String schema, String tables, String expected) {
        BatchOptions batch = new BatchOptions()
                .schemas(Stream.ofNullable(schema).toList())
                .tables(Stream.ofNullable(tables).toList());
        if (expected.startsWith("!")) {
            Reading.assertRefused(Refusal.Kind.USAGE, () -> Batches.export(source, folder, batch))
                    .contains(expected.substring(1));
            assertThat(folder).isEmptyDirectory();
        } else {
            assertThat(String.join(" ", Batches.names(Batches.export(source, folder, batch))))
                    .isEqualTo(expected);
        }
    }

    @Test
    void passwordHashesComeOutOnlyByName() {
        BatchOptions batch = new BatchOptions().schemas(List.of("A.SYS")).tables(List.of("USER*,OBJ$"));
        BatchResult result = Batches.export(source, folder, batch);
        assertThat(Batches.names(result)).containsExactly("A.SYS.OBJ$");
        assertThat(result.withheld()).containsExactly("A.SYS.USER$");

        result = Batches.export(source, folder.resolve("named"), batch.copy().tables(List.of("USER$")));
        assertThat(DuckDb.rows(result.exported().get(0).files().get(0)).toString())
                .contains(io.github.unrman.testdata.database.Container.PASSWORD_HASH);
    }

    @Test
    void namesFromABackupNeitherEscapeNorCollide(@TempDir Path hostile) throws IOException {
        List<String> names = List.of(
                "T",
                "t",
                "..",
                "../../up",
                "a/b",
                "a\\b",
                "a_b",
                "NUL",
                "com1",
                "T.0001",
                "T ",
                "é",
                "É",
                "c:",
                "x".repeat(128));
        FileNames files = new FileNames(names);
        assertThat(names.stream().map(name -> files.of(name).toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates()
                .doesNotContain("nul", "com1")
                .allMatch(name -> name.matches("[\\p{L}\\w-]{1,128}"));
        assertThat(Stream.of("T", "a_b").map(files::of)).containsExactly("T", "a_b");
        assertThat(files.of("語".repeat(128)).getBytes(StandardCharsets.UTF_8)).hasSizeLessThan(200);

        Database database = new Database("ORCL");
        database.table("/tmp.a/b", "ID NUMBER").row(1);
        database.write(hostile);
        Batches.export(hostile, folder, new BatchOptions());
        assertThat(Batches.files(folder).keySet())
                .hasSize(3)
                .anyMatch(path -> path.matches("_tmp-\\w{16}/a_b-\\w{16}.parquet"));
    }
}
