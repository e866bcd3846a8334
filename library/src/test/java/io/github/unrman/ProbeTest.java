package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Source;
import io.github.unrman.model.probe.ProbeReport;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Oddity;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.Activity;
import io.github.unrman.testdata.history.Scenario;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The probe goes through every layer, carries on past failures, and gives nothing away. */
class ProbeTest {
    private static final long DBID = 3_141_592_653L;
    /** In every name and value. */
    private static final String SECRET = "ZQXJ";

    @TempDir
    Path folder;

    private static ProbeReport probe(List<Path> files) {
        try (OracleBackup backup = Reading.open(files, Reading.options())) {
            return backup.probe();
        }
    }

    private static Stream<ProbeReport.Assumption> assumptions(ProbeReport report) {
        return report.sections().stream().flatMap(section -> section.assumptions().stream());
    }

    private static List<String> failed(ProbeReport report) {
        return assumptions(report)
                .filter(assumption -> !assumption.failures().isEmpty())
                .map(ProbeReport.Assumption::statement)
                .toList();
    }

    private WrittenDatabase secrets() {
        Database database = new Database(SECRET + "DB").dbid(DBID);
        String columns = SECRET + "_ID NUMBER, " + SECRET + "_TEXT ";
        database.pdb(SECRET + "PDB1")
                .table(SECRET + "OWNER." + SECRET + "LOBS", columns + "CLOB")
                .rows(300, row -> new Object[] {987_654_321, SECRET.repeat(row == 0 ? 5000 : 9)});
        database.pdb(SECRET + "PDB2")
                .table(SECRET + "OWNER." + SECRET + "PACKED", columns + "VARCHAR2(40)")
                .with(Trait.BASIC_COMPRESSION)
                .rows(300, row -> new Object[] {987_654_321, SECRET + row % 3});
        database.table(SECRET + "OWNER." + SECRET + "ROOT", SECRET + "_ID NUMBER")
                .in(database.tablespace(SECRET + "SPACE"))
                .row(987_654_321);
        return database.write(folder.resolve(SECRET + "FILES"));
    }

    private static void assertNoLeak(ProbeReport report, String... more) {
        String hex = HexFormat.of().formatHex(SECRET.getBytes(StandardCharsets.US_ASCII), 0, 3);
        assertThat((report.text() + Json.of(report)).toLowerCase(Locale.ROOT))
                .doesNotContain("zqx", hex, "" + DBID, Long.toHexString(DBID), "987654321", "junit")
                .doesNotContain(Stream.concat(Stream.of("/tmp"), Stream.of(more))
                        .map(word -> word.toLowerCase(Locale.ROOT))
                        .toList());
    }

    @Test
    void aSoundBackupFailsNoAssumption() throws IOException {
        ProbeReport report = probe(Backup.of(Layout.any(1))
                .datafiles(secrets().paths())
                .tag(SECRET)
                .writeTo(folder.resolve("pieces"))
                .paths());
        assertThat(assumptions(report).filter(each -> !each.failures().isEmpty()))
                .isEmpty();
        assertThat(report.text())
                .contains("3 containers", "bootstrap$ is taken from block", "a compressed block expands", "with LOBs")
                .contains("Hypotheses", "first rows can be read");
        assertNoLeak(report);
    }

    @Test
    void undoAndRedoAreCountedByTheirFormsAlone() {
        Busy busy = Busy.of(3, new Scenario(3).steps(150).with(Activity.LOBS), folder);
        ProbeReport report = probe(busy.sources());
        assertThat(report.text()).contains("transaction tables", "undo 11.1, row operation", "redo 5.1", "redo 11.2");
        assertThat(failed(report)).allMatch(statement -> statement.contains("with no logs"));
        Set<String> values = new HashSet<>(List.of("ORDERS", "APP.", "USERS"));
        busy.history().orders().rowsAt(busy.history().lastScn()).stream()
                .flatMap(row -> row.values().stream())
                .filter(value -> value instanceof String text && text.length() >= 8)
                .forEach(value -> values.add(((String) value).substring(0, 8)));
        assertThat(values).hasSizeGreaterThan(10);
        assertNoLeak(report, values.toArray(String[]::new));
    }

    @Test
    void damageInAnyLayerIsToldWithNoLeak() throws IOException {
        List<Path> datafiles = secrets().paths();
        List<Path> pieces = Backup.of(Layout.uncompressed(2))
                .datafiles(datafiles)
                .writeTo(folder.resolve("pieces"))
                .paths();
        Set<String> failures = new HashSet<>();
        for (long seed : Reading.seeds(16).toArray()) {
            Random random = new Random(seed * 7919);
            List<Source> sources = new ArrayList<>();
            for (Path file : seed % 2 == 0 ? datafiles : pieces) {
                byte[] bytes = Files.readAllBytes(file);
                Corruption corruption = List.of(Corruption.values()).get((int) seed / 2 % Corruption.values().length);
                sources.add(new WatchedSource(
                        file.toString(), random.nextBoolean() ? corruption.of(bytes, random) : bytes));
            }
            try (OracleBackup backup = OracleBackup.of(sources, Reading.options())) {
                ProbeReport report = backup.probe();
                assertNoLeak(report);
                failures.addAll(failed(report));
            }
        }
        assertThat(failures)
                .contains(
                        "a backup can be chosen",
                        "a stored block proves itself",
                        "every container's tables can be listed");
    }

    @Test
    void piecesThatCannotBeReadAndTwoDatabasesStillGiveAReport() throws IOException {
        List<Path> files = new ArrayList<>(Backup.of(Layout.any(2).with(Axis.ODDITY, Oddity.ENCRYPTED))
                .datafiles(secrets().paths())
                .writeTo(folder.resolve("pieces"))
                .paths());
        files.addAll(new Shop().database.write(folder.resolve("shop")).paths());
        ProbeReport report = probe(files);
        assertThat(failed(report)).contains("a backup can be chosen");
        assertThat(report.text()).contains("File headers of database 2", "first rows can be read", "entropy");
        assertNoLeak(report, "SALES", "SHOP");
    }
}
