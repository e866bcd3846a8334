package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.open;
import static io.github.unrman.Reading.options;
import static io.github.unrman.model.Refusal.Kind.INPUT;
import static io.github.unrman.model.Refusal.Kind.UNSETTLED;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.TimestampUnit;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenSegment;
import io.github.unrman.testdata.storage.Litter;
import io.github.unrman.testdata.value.Stored;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanOptionsTest {
    @TempDir
    static Path folder;

    static Path source;
    static Path file;
    static WrittenSegment odd;

    @BeforeAll
    static void writeDatabase() {
        Database database = new Database("ORCL").charset("AL32UTF8");
        var oddTable = database.table(
                        "APP.ODD", "ID NUMBER(4), N NUMBER, \"a,b\" VARCHAR2(9), AT TIMESTAMP(9), V AS (ID+1)")
                .row(1, "1.5", "one", "2020-01-02T03:04:05.123456789")
                .row(2, 7, Stored.hex("436166e9"), Stored.hex("c7c70c1f010101"));
        database.table("APP.BUSY", "ID NUMBER(4)")
                .row(1)
                .row(2)
                .row(3)
                .locked(row -> row == 1)
                .deleted(row -> row == 2)
                .litter(Litter.NONE);
        source = folder.resolve("datafiles");
        file = folder.resolve("out.parquet");
        odd = database.write(source).segment(oddTable);
    }

    private static ScanResult export(String table, OpenOptions open, ScanOptions scan) {
        try (OracleBackup backup = open(source, open)) {
            return backup.table(table).scan(scan).export(file).scan();
        }
    }

    private static ScanResult exportOdd(ScanOptions scan) {
        return export("APP.ODD", options(), scan);
    }

    private static ScanOptions select(String columns) {
        return new ScanOptions().select(List.of(columns));
    }

    @Test
    void aBadValueIsRefusedWithItsColumnRowIdAndBytes() {
        assertRefused(INPUT, () -> exportOdd(select("\"a,b\"")))
                .contains("APP.ODD", "\"a,b\"", odd.rowId(1), "ScanOptions.badValuesAsNull")
                .containsIgnoringCase("436166e9");
        assertRefused(INPUT, () -> exportOdd(select("AT"))).contains("timestampUnit(micros)");
    }

    @Test
    void badValuesAreCountedByColumnOnRequest() {
        ScanResult result = exportOdd(new ScanOptions().badValuesAsNull(true));
        assertThat(result.badValues()).containsExactly(Map.entry("a,b", 1L), Map.entry("AT", 1L));
        assertThat(result.partial()).isTrue();
        assertThat(result.notes()).singleElement().asString().contains("V is virtual");
        assertThat(DuckDb.rows(file)).contains(Arrays.asList("2", "7", null, null));
        assertThat(DuckDb.footer(file)).containsEntry("unrman.partial", "true");
    }

    @Test
    void aBadValueCountsOnlyWhereItIsExported() {
        assertThat(exportOdd(new ScanOptions().exclude(List.of("\"a,b\", at"))).partial())
                .isFalse();
        assertThat(DuckDb.schema(file)).containsExactly("ID BIGINT", "N VARCHAR");
        assertThat(exportOdd(new ScanOptions().limit(1)).partial()).isFalse();
    }

    @Test
    void columnsComeInTheOrderSelectedWithTheirRowIds() {
        exportOdd(select(" n ,Id").rowId(true));
        assertThat(DuckDb.rows(file))
                .containsExactly(List.of("1.5", "1", odd.rowId(0)), List.of("7", "2", odd.rowId(1)));
    }

    @Test
    void wrongColumnsAreRefusedByName() {
        assertRefused(USAGE, () -> exportOdd(select("DI"))).contains("no column DI", "Did you mean ID");
        assertRefused(USAGE, () -> exportOdd(select("ID").exclude(List.of("id"))))
                .contains("no column is left");
        assertRefused(INPUT, () -> exportOdd(select("V"))).contains("virtual");
    }

    @Test
    void aNumberIsWrittenAsTheTypeAskedFor() {
        exportOdd(select("ID,N").columnTypes(List.of("n = Decimal(5, 2)", "ID=double")));
        assertThat(DuckDb.schema(file)).containsExactly("ID DOUBLE", "N DECIMAL(5,2)");
        assertThat(DuckDb.rows(file)).containsExactly(List.of("1.0", "1.50"), List.of("2.0", "7.00"));
        assertRefused(INPUT, () -> exportOdd(select("N").columnTypes(List.of("N=int64"))))
                .contains(odd.rowId(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"N", "N=", "N=decimal(39,2)", "N=decimal(2,3)", "N=date", "AT=double"})
    void otherTypesAreRefused(String request) {
        assertRefused(USAGE, () -> exportOdd(new ScanOptions().columnTypes(List.of(request))))
                .contains("the column type");
    }

    @Test
    void microsecondsHoldWhatNanosecondsCannot() {
        exportOdd(select("AT").timestampUnit(TimestampUnit.MICROS));
        assertThat(DuckDb.rows(file))
                .containsExactly(List.of("2020-01-02 03:04:05.123456"), List.of("9999-12-31 00:00:00"));
    }

    @Test
    void aWrongCharacterSetCanBeOverridden() {
        export("APP.ODD", options().charset("we8mswin1252"), select("\"a,b\""));
        assertThat(DuckDb.rows(file)).containsExactly(List.of("one"), List.of("Café"));
    }

    @Test
    void rowsInDoubtAreRefusedOrMarked() {
        assertRefused(UNSETTLED, () -> export("APP.BUSY", options(), new ScanOptions()))
                .contains("OpenOptions.asStored");
        assertRefused(UNSETTLED, () -> export("APP.BUSY", options(), new ScanOptions().limit(2)));
        ScanResult result = export("APP.BUSY", options().asStored(true), new ScanOptions().rowState(true));
        assertThat(result.rowsInDoubt()).isEqualTo(1);
        assertThat(DuckDb.rows(file)).containsExactly(List.of("1", "false"), List.of("2", "true"));
        assertThat(DuckDb.footer(file))
                .containsEntry("unrman.rows", "as-stored")
                .containsEntry("unrman.rows_in_doubt", "1");
    }

    @Test
    void deletedRowsComeInPlaceOfLiveOnes() {
        export("APP.BUSY", options().deleted(true), new ScanOptions());
        assertThat(DuckDb.rows(file)).containsExactly(List.of("3"));
        assertThat(DuckDb.footer(file)).containsEntry("unrman.rows", "deleted");
    }
}
