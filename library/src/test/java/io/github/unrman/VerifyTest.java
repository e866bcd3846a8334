package io.github.unrman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.SectionHeader;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code verify} or {@code restore} has passed, no export refuses for missing or damaged input. */
class VerifyTest {
    private static final Set<Reason> OF_THE_INPUT =
            EnumSet.of(Reason.MISSING, Reason.DAMAGED, Reason.NO_DICTIONARY, Reason.UNREACHABLE_MOMENT);
    private static final List<String> TABLES = List.of(Shop.ITEMS, "SALES.DOCS", "SALES.KEYED");
    private static final int SEEDS_PER_LAYOUT = 12;

    @TempDir
    static Path shared;

    private static Database database;
    private static WrittenDatabase written;

    @TempDir
    Path folder;

    /** Whether the last harm was given a right checksum. */
    private boolean forged;

    @BeforeAll
    static void writeDatabase() {
        database = new Shop().database;
        database.table("SALES.DOCS", "ID NUMBER, BODY CLOB")
                .lobsIn(database.tablespace("LOBS"))
                .rows(12, i -> new Object[] {i, ("page " + i).repeat(4000)});
        database.table("SALES.KEYED", "ID NUMBER, NAME VARCHAR2(200)")
                .indexOrganized("ID")
                .rows(300, i -> new Object[] {i, "n".repeat(150)});
        written = database.write(shared.resolve("files"));
    }

    /** One file is left out, emptied, replaced by noise or corrupted. */
    private List<Source> harmed(List<Path> files, Random random) throws IOException {
        Path victim = files.get(random.nextInt(files.size()));
        int harm = random.nextInt(Corruption.values().length + 5) - 5;
        forged = harm == List.of(Corruption.values()).indexOf(Corruption.CHECKSUMS_REPAIRED);
        List<Source> sources = new ArrayList<>();
        for (Path file : files) {
            byte[] bytes = Files.readAllBytes(file);
            if (file.equals(victim) && harm >= 0) {
                bytes = List.of(Corruption.values()).get(harm).of(bytes, random);
            } else if (file.equals(victim) && harm == -1) {
                random.nextBytes(bytes);
            } else if (file.equals(victim) && harm == -2) {
                bytes = new byte[0];
            } else if (file.equals(victim)) {
                continue;
            }
            sources.add(new WatchedSource(file.toString(), bytes));
        }
        return sources;
    }

    private static boolean passes(List<Source> sources) {
        try (OracleBackup backup = OracleBackup.of(sources, Reading.options())) {
            return backup.verify().damage().isEmpty();
        } catch (Refusal e) {
            assertThat(e.kind()).isEqualTo(Refusal.Kind.INPUT);
            return false;
        }
    }

    /** Empty if every table gives rows, or is refused for another reason. */
    private static String fault(List<Source> sources, OpenOptions options, List<String> tables) {
        for (String table : tables) {
            try (OracleBackup backup = OracleBackup.of(sources, options)) {
                backup.table(table).scan().forEach(() -> {}, batch -> {});
            } catch (Refusal e) {
                if (OF_THE_INPUT.contains(e.reason())) {
                    return e.problem();
                }
            }
        }
        return "";
    }

    private static List<Path> pieces(long seed) throws IOException {
        Path pieces = shared.resolve("layout" + seed);
        if (!Files.exists(pieces)) {
            Layout layout = seed % 2 == 0 ? Layout.uncompressed(seed) : Layout.any(seed);
            Backup.of(layout).datafiles(written.paths()).writeTo(pieces);
            assertThat(passes(whole(list(pieces)))).as("%s", layout).isTrue();
        }
        return list(pieces);
    }

    private static List<Path> list(Path folder) {
        return Stream.of(folder.toFile().list()).sorted().map(folder::resolve).toList();
    }

    private static List<Source> whole(List<Path> files) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (Path file : files) {
            sources.add(new WatchedSource(file.toString(), Files.readAllBytes(file)));
        }
        return sources;
    }

    @Test
    void aBackupThatPassesExports() throws IOException {
        Map<String, Integer> outcomes = new TreeMap<>();
        for (long seed : Reading.seeds(48).toArray()) {
            long layout = seed / SEEDS_PER_LAYOUT;
            List<Source> sources = harmed(layout % 4 == 0 ? written.paths() : pieces(layout), new Random(seed * 7919));
            String fault = fault(sources, Reading.options(), TABLES);
            boolean passes = passes(sources);
            assertThat(passes ? fault : "").as("seed %d", seed).isEmpty();
            outcomes.merge(passes ? "passed" : fault.isEmpty() ? "harmless" : "caught", 1, Integer::sum);
        }
        System.out.println("Verified backups: " + outcomes);
        assertThat(outcomes.get("caught")).isGreaterThan(12);
    }

    @Test
    void aBusyBackupThatPassesIsRecovered() throws IOException {
        int caught = 0;
        for (long history : Reading.seeds(32).map(seed -> seed / 16).distinct().toArray()) {
            Busy busy = Busy.of(
                    history, new Scenario(history).steps(120).logsPerThread(4), folder.resolve("history" + history));
            List<Path> logs = busy.sources()
                    .subList(busy.copy().paths().size(), busy.sources().size());
            assertThat(passes(whole(busy.sources()))).as("%s", busy.history()).isTrue();
            for (long seed = 16 * history; seed < 16 * history + 16; seed++) {
                Random random = new Random(seed * 7919);
                List<Source> sources = whole(seed % 4 == 0 ? logs : busy.copy().paths());
                sources.addAll(harmed(seed % 4 == 0 ? busy.copy().paths() : logs, random));
                List<String> orders = List.of("APP.ORDERS");
                if (passes(sources)) {
                    assertThat(fault(sources, Reading.options(), orders)
                                    + fault(sources, Reading.options().asOf(PointInTime.LATEST), orders))
                            .as("seed %d", seed)
                            .isEmpty();
                } else {
                    caught++;
                }
            }
        }
        assertThat(caught).isGreaterThan(16);
    }

    @Test
    void aDatafileThatIsRestoredExports() throws IOException {
        int refused = 0;
        long[] seeds = Reading.seeds(36).toArray();
        for (long seed : seeds) {
            Random random = new Random(seed * 7919);
            int number = random.nextInt(written.paths().size());
            List<Source> sources = harmed(pieces(seed / SEEDS_PER_LAYOUT * 2), random);
            List<Path> files = new ArrayList<>(written.paths());
            files.set(number, folder.resolve("restored"));
            try (OracleBackup backup = OracleBackup.of(sources, Reading.options())) {
                backup.restore(written.datafiles().get(number).number(), files.get(number));
            } catch (Refusal e) {
                assertThat(e.kind()).isEqualTo(Refusal.Kind.INPUT);
                refused++;
                continue;
            }
            // Blocks that each add up, but contradict each other, are restored as they are. Only verify reads all rows.
            if (!forged || passes(whole(files))) {
                assertThat(fault(whole(files), Reading.options(), TABLES))
                        .as("seed %d", seed)
                        .isEmpty();
            }
        }
        assertThat(refused).isBetween(3, seeds.length - 6);
    }

    @Test
    void aLostLastSectionIsMissedByNeitherWithOrWithoutADictionary() throws IOException {
        Layout layout = Layout.uncompressed(3).with(Axis.SECTIONS, 3).with(Axis.SECTION_HEADER, SectionHeader.FIRST);
        for (String tablespace : List.of("DATA", "LOBS")) {
            Path file = written.paths(database.tablespace(tablespace)).get(0);
            int number = written.datafiles().get(written.paths().indexOf(file)).number();
            List<Path> pieces = Backup.of(layout)
                    .datafiles(file)
                    .writeTo(folder.resolve(tablespace))
                    .paths();
            List<Path> others =
                    written.paths().stream().filter(each -> !each.equals(file)).toList();
            for (List<Path> beside :
                    List.of(others, others.subList(tablespace.equals("DATA") ? 1 : 0, others.size()))) {
                List<Source> sources = whole(pieces.subList(0, 1));
                sources.addAll(whole(beside));
                assertThat(passes(sources)).isFalse();
                try (OracleBackup backup = OracleBackup.of(sources, Reading.options())) {
                    assertThatThrownBy(
                                    () -> backup.restore(number, folder.resolve("restored")),
                                    "%s beside %d files",
                                    tablespace,
                                    beside.size())
                            .isInstanceOf(Refusal.class)
                            .hasMessageContaining("is not whole");
                }
                assertThat(folder.resolve("restored")).doesNotExist();
            }
        }
    }

    @Test
    void aDatafileThatNoSetHoldsIsNamedWithItsTables() {
        List<Path> files = new ArrayList<>(written.paths());
        files.removeAll(written.paths(database.tablespace("LOBS")));
        try (OracleBackup backup = Reading.open(files, Reading.options())) {
            Verdict verdict = backup.verify();
            assertThat(verdict.damage().missing()).first().asString().startsWith("tablespace LOBS: datafile");
            assertThat(verdict.tables()).containsExactly("SALES.DOCS");
        }
    }

    @Test
    void aContainerThatNoSetHoldsIsMissing() {
        Database containers = new Database("CDB");
        containers.pdb("KEPT").table("APP.T", "ID NUMBER").row(1);
        Container lost = containers.pdb("LOST");
        WrittenDatabase all = containers.write(folder);
        List<Path> files = new ArrayList<>(all.paths());
        files.removeAll(all.paths(lost));
        try (OracleBackup backup = Reading.open(files, Reading.options())) {
            assertThat(backup.verify().damage().missing())
                    .singleElement()
                    .asString()
                    .contains("PDB LOST");
        }
    }
}
