package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.Reading.options;
import static io.github.unrman.Reading.rows;
import static io.github.unrman.model.Refusal.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableNamesTest {
    @TempDir
    static Path source;

    @BeforeAll
    static void writeDatabase() {
        Database database = new Database("CDB").release(Release.V23AI);
        var east = database.pdb("EAST");
        east.table("HR.STAFF", "ID NUMBER(4)").row(1);
        east.table("HR.SALARIES", "ID NUMBER(4)").row(3);
        east.table("OLD.SALARIES", "ID NUMBER(4)").row(4);
        east.table("HR.Pay slips", "ID NUMBER(4)").row(5);
        database.pdb("WEST").clonedFrom(east).table("HR.STAFF", "ID NUMBER(4)").row(2);
        database.write(source);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HR.SALARIES", "hr.salaries", " east . Hr.\"SALARIES\" ;\r\n"})
    void namesFollowOraclesRules(String name) {
        assertThat(rows(source, name)).containsExactly(List.of("3"));
    }

    @Test
    void clonedContainersAreNeverMerged() {
        assertRefused(USAGE, () -> rows(source, "HR.STAFF"))
                .contains("EAST.HR.STAFF", "WEST.HR.STAFF", "OpenOptions.pdb");
        assertThat(rows(source, "EAST.HR.STAFF")).containsExactly(List.of("1"));
        assertThat(rows(source, "STAFF", options().pdb("west"))).containsExactly(List.of("2"));
        assertRefused(USAGE, () -> rows(source, "EAST.HR.STAFF", options().pdb("WEST")))
                .contains("another container");
        assertRefused(USAGE, () -> rows(source, "NORTH.HR.STAFF")).contains("no container NORTH", "EAST", "WEST");
    }

    @Test
    void aNameWithNoOwnerMustFitOneTable() {
        assertRefused(USAGE, () -> rows(source, "salaries")).contains("EAST.HR.SALARIES", "EAST.OLD.SALARIES");
    }

    @Test
    void anUnknownNameGetsTheNearest() {
        assertRefused(USAGE, () -> rows(source, "HR.SLAARIES")).contains("Did you mean EAST.HR.SALARIES");
        assertRefused(USAGE, () -> rows(source, "HR.\"PAY SLIPS\"")).contains("EAST.HR.\"Pay slips\"");
        assertRefused(USAGE, () -> rows(source, "HR.QQQQQQQQ")).doesNotContain("Did you mean");
    }

    @Test
    void listedNamesCanBeTypedBackAndOraclesOwnAreListedOnRequest() {
        try (OracleBackup backup = Reading.open(source)) {
            assertThat(backup.tables())
                    .hasSize(5)
                    .allSatisfy(table ->
                            assertThat(backup.table(table.fullName()).origin()).hasToString(table.fullName()));
            assertThat(backup.tables("sys")).extracting(TableInfo::name).contains("USER$");
            assertRefused(USAGE, () -> backup.tables("RH")).contains("Did you mean HR");
        }
    }
}
