package io.github.unrman;

import static io.github.unrman.Reading.options;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Damage gives the right rows or a refusal, and salvage gives only true rows. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CorruptionTest {
    private static final int SEEDS_PER_LAYOUT = 16;

    @TempDir
    static Path folder;

    static List<Path> shop;

    /** Some files, a way to a table in them, and its rows. */
    private record Subject(List<Path> files, boolean asStored, Function<OracleBackup, Scan> table, List<String> rows) {}

    @BeforeAll
    static void writeDatabase() {
        shop = new Shop().database.write(folder.resolve("shop")).paths();
    }

    static LongStream seeds() {
        // Under 64 the damage hits undo that the dictionary needs.
        return LongStream.concat(Reading.seeds(48), LongStream.of(64)).distinct();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rightRowsOrARefusal(long seed) throws IOException {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Subject subject = subject(seed, random);
        Corruption corruption = List.of(Corruption.values()).get(random.nextInt(Corruption.values().length));
        Path victim = subject.files().get(random.nextInt(subject.files().size()));
        List<Source> sources = new ArrayList<>();
        for (Path file : subject.files()) {
            byte[] bytes = Files.readAllBytes(file);
            sources.add(new WatchedSource(file.toString(), file.equals(victim) ? corruption.of(bytes, random) : bytes));
        }

        for (boolean salvage : List.of(false, true)) {
            String what = corruption + " of " + victim.getFileName() + (salvage ? ", salvaged" : "");
            List<List<String>> rows = new ArrayList<>();
            try (OracleBackup backup = OracleBackup.of(
                    sources, options().asStored(subject.asStored()).salvage(salvage))) {
                ScanResult result = subject.table().apply(backup).forEach(Reading.into(rows));
                if (corruption != Corruption.CHECKSUMS_REPAIRED) {
                    assertTrueRows(RealTable.comparable(rows), subject.rows(), salvage && result.partial(), what);
                }
            } catch (Refusal e) {
                if (corruption != Corruption.CHECKSUMS_REPAIRED) {
                    boolean ofUndo = e.getMessage().contains("Undo cannot settle this: ");
                    assertThat(e.kind())
                            .as("%s: %s", what, e.getMessage())
                            .isEqualTo(ofUndo ? Refusal.Kind.UNSETTLED : Refusal.Kind.INPUT);
                }
            }
        }
    }

    private static void assertTrueRows(List<String> rows, List<String> truth, boolean partial, String what) {
        if (partial) {
            assertThat(rows).as(what).doesNotHaveDuplicates().allMatch(Set.copyOf(truth)::contains);
        } else {
            assertThat(rows).as(what).isEqualTo(truth);
        }
    }

    private static Subject subject(long seed, Random random) throws IOException {
        long layout = seed / SEEDS_PER_LAYOUT;
        boolean inPieces = random.nextInt(3) > 0;
        if (random.nextBoolean() || !Corpus.isPresent()) {
            List<String> items = RealTable.comparable(Reading.expected(Shop.ROWS, Shop::item));
            return new Subject(
                    inPieces ? pieces("shop", shop, layout) : shop,
                    false,
                    backup -> backup.table(Shop.ITEMS).scan(),
                    items);
        }
        RealTable table = RealTable.all().get(random.nextInt(9));
        List<Path> real = List.of(RealTable.datafile());
        return new Subject(
                inPieces ? pieces("real", real, layout) : real,
                table.undecided(),
                table::scan,
                RealTable.comparable(table.rows()));
    }

    private static List<Path> pieces(String name, List<Path> datafiles, long seed) throws IOException {
        Path pieces = folder.resolve(name + seed);
        if (!Files.exists(pieces)) {
            Backup.of(Layout.any(seed)).datafiles(datafiles).writeTo(pieces);
        }
        try (Stream<Path> files = Files.list(pieces)) {
            return files.sorted().toList();
        }
    }
}
