package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static io.github.unrman.RealTable.comparable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.history.Copy;
import io.github.unrman.testdata.history.History;
import io.github.unrman.testdata.history.Scenario;
import io.github.unrman.testdata.history.TableModel;
import io.github.unrman.testdata.tde.MasterKey;
import io.github.unrman.testdata.tde.TablespaceEncryption;
import io.github.unrman.testdata.tde.TablespaceEncryption.Departure;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Datafiles that we encrypt in seeded layouts. This tests the proof, and not what Oracle's layout is. */
class EncryptedTablespaceTest {
    private static final MasterKey MASTER = MasterKey.of(1);
    private static final MasterKey OTHER = MasterKey.of(2);
    private static final String IMAGES = "ID NUMBER(4), MY_BLOB BLOB";
    private static final int IMAGES_ID = 21211;

    private static Wallet wallet;
    private static Wallet otherWallet;
    private static Wallet impostor;

    @TempDir
    Path folder;

    @BeforeAll
    static void writeWallets(@TempDir Path wallets) {
        wallet = Wallet.open(MasterKey.wallet(wallets.resolve("a"), MASTER), () -> null);
        otherWallet = Wallet.open(MasterKey.wallet(wallets.resolve("b"), OTHER), () -> null);
        impostor = Wallet.open(MasterKey.wallet(wallets.resolve("c"), MASTER.impostor()), () -> null);
    }

    static LongStream seeds() {
        return Reading.seeds(12);
    }

    static LongStream fewSeeds() {
        return Reading.seeds(4);
    }

    private static OpenOptions with(Wallet... wallets) {
        return Reading.options().wallets(List.of(wallets));
    }

    private Path real(String name, TablespaceEncryption encryption) throws IOException {
        Path copy = Files.createTempFile(folder, name, ".dbf");
        return encryption.encrypt(Files.write(copy, Corpus.bytes("real/datafiles/" + name + ".DBF")));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theRealDatafilesGiveTheirKnownRows(long seed) throws IOException {
        Path tables = real("TS_LIVRARIA", new TablespaceEncryption(MASTER, seed));
        Path images = real("TS_BLOB", new TablespaceEncryption(OTHER, seed + 1));
        List<Path> sources = List.of(tables, images);
        if (seed % 3 == 0) {
            sources = List.of(folder.resolve("pieces"));
            Backup.of(Layout.uncompressed(seed)).datafiles(tables, images).writeTo(sources.get(0));
        }

        try (OracleBackup backup =
                        Reading.open(sources, with(wallet, otherWallet).asStored(true));
                OracleBackup clear = Reading.open(Corpus.path("real/datafiles/TS_BLOB.DBF"))) {
            assertThat(RealTable.all())
                    .hasSize(9)
                    .allSatisfy(table -> assertThat(comparable(Reading.rows(table.scan(backup))))
                            .isEqualTo(comparable(table.rows())));
            assertThat(Reading.rows(backup.table(IMAGES_ID, IMAGES, null).scan()))
                    .hasSize(3)
                    .isEqualTo(Reading.rows(clear.table(IMAGES_ID, IMAGES, null).scan()));
        }
    }

    @ParameterizedTest
    @EnumSource(value = Departure.class, names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void anyOtherLayoutIsRefused(Departure departure) throws IOException {
        for (long seed : fewSeeds().toArray()) {
            TablespaceEncryption encryption = new TablespaceEncryption(MASTER, seed).departing(departure);
            Path file = real("TS_LIVRARIA", encryption);
            assertNoTableComesOut(file, with(wallet).salvage(seed % 2 == 0), "cannot be decrypted");
            Files.delete(file);
        }
    }

    @ParameterizedTest
    @MethodSource("fewSeeds")
    void anyOtherKeyIsRefused(long seed) throws IOException {
        Path file = real("TS_LIVRARIA", new TablespaceEncryption(MASTER, seed).inUsualPlace());

        assertNoTableComesOut(file, Reading.options(), "is encrypted. Use OpenOptions.wallets");
        assertNoTableComesOut(file, with(otherWallet), MASTER.hexId() + ", which no wallet given holds");
        assertNoTableComesOut(file, with(impostor), "XTS");
    }

    private static void assertNoTableComesOut(Path file, OpenOptions options, String cause) throws IOException {
        try (OracleBackup backup = Reading.open(file, options)) {
            for (RealTable table : RealTable.all()) {
                List<List<String>> rows = new ArrayList<>();
                Refusal refusal = catchThrowableOfType(
                        Refusal.class, () -> table.scan(backup).forEach(rows::clear, Reading.into(rows)));
                assertThat(refusal).hasMessageContaining(cause);
                assertThat(refusal.reason()).isEqualTo(Reason.ENCRYPTED);
                assertThat(rows).isEmpty();
            }
            assertRefused(Refusal.Kind.INPUT, backup::segments).contains(cause);
        }
    }

    private static Object[] row(long id) {
        return new Object[] {id, ("row " + id).repeat(20 + (int) (id % 9))};
    }

    /** The table is long enough that its addresses have bytes which were zero in every block of the proof. */
    @ParameterizedTest
    @MethodSource("seeds")
    void anyKindOfTablespaceIsReadThroughTheDictionary(long seed) {
        Database database =
                new Database("ORCL").byteOrder(seed % 2 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        Tablespace vault = database.tablespace("VAULT").blockSize(seed % 5 == 0 ? 16384 : 2048);
        switch ((int) (seed % 3)) {
            case 0 -> vault.freelists().addFile();
            case 1 -> vault.bigfile().startAt(65_300);
            default -> vault.addFile();
        }
        database.table("APP.T", "ID NUMBER(9), NOTE VARCHAR2(400)").in(vault).rows(6000, EncryptedTablespaceTest::row);
        database.table("APP.CLEAR", "ID NUMBER(9)").row(1);
        WrittenDatabase written = database.write(folder.resolve("db"));
        written.paths(vault).forEach(new TablespaceEncryption(MASTER, seed)::encrypt);

        try (OracleBackup backup = Reading.open(written.folder(), with(wallet))) {
            List<List<String>> rows = new ArrayList<>();
            ScanResult result = backup.table("APP.T").scan().forEach(rows::clear, Reading.into(rows));

            assertThat(Reading.sorted(rows))
                    .isEqualTo(Reading.sorted(Reading.expected(6000, EncryptedTablespaceTest::row)));
            assertThat(result.notes()).anyMatch(note -> note.contains("decrypted"));
            assertThat(backup.table("APP.CLEAR")
                            .scan()
                            .forEach(() -> {}, batch -> {})
                            .notes())
                    .isEmpty();
        }
    }

    /** The reader of pieces gets no clue from an encrypted block's body, so each layout must do without. */
    @ParameterizedTest
    @MethodSource("fewSeeds")
    void aLevel0AndItsLevel1GiveWhatTheyDoInTheClear(long seed) throws IOException {
        List<Object> encrypted = twoNights(seed, true, folder.resolve("encrypted"));

        assertThat(encrypted.get(0)).isEqualTo(Reading.sorted(Reading.expected(1500, EncryptedTablespaceTest::row)));
        assertThat(encrypted).isEqualTo(twoNights(seed, false, folder.resolve("clear")));
    }

    /** Each night's rows, or why they are refused: some layouts cannot show that a level 1 is whole. */
    private static List<Object> twoNights(long seed, boolean encrypted, Path folder) throws IOException {
        List<Object> outcomes = new ArrayList<>();
        WrittenDatabase before = null;
        WrittenBackup parent = null;
        for (int day = 1; day <= 2; day++) {
            Database database = new Database("ORCL")
                    .withoutUndo()
                    .checkpoint(day * 5_000_000L, LocalDateTime.of(2026, 3, day, 23, 0));
            Tablespace vault = seed % 4 == 3
                    ? database.tablespace("VAULT").bigfile()
                    : database.tablespace("VAULT").addFile();
            database.table("APP.T", "ID NUMBER(9), NOTE VARCHAR2(400)")
                    .in(vault)
                    .rows(1500L * day, EncryptedTablespaceTest::row);
            Path clear = folder.resolve("clear" + day);
            before = before == null ? database.write(clear) : database.writeAfter(before, clear);
            Path files = Files.createDirectory(folder.resolve("files" + day));
            List<Path> copies = new ArrayList<>();
            for (Path file : before.paths()) {
                Path copy = Files.copy(file, files.resolve(file.getFileName()));
                copies.add(
                        encrypted && before.paths(vault).contains(file)
                                ? new TablespaceEncryption(MASTER, seed / 2).encrypt(copy)
                                : copy);
            }
            Backup backup = Backup.of(Layout.uncompressed(seed)).datafiles(copies);
            parent = (parent == null ? backup.level0() : backup.level1Since(parent))
                    .writeTo(folder.resolve("pieces/day" + day));

            try {
                outcomes.add(Reading.sorted(Reading.rows(folder.resolve("pieces"), "APP.T", with(wallet))));
            } catch (Refusal e) {
                outcomes.add(e.reason());
            }
        }
        return outcomes;
    }

    /** Undo is under the database key, which SYSTEM's header keeps. */
    private static void encrypt(Copy copy, long seed) {
        TablespaceEncryption ofDatabase =
                new TablespaceEncryption(OTHER, seed).keyOf(seed).inUsualPlace();
        for (Copy.File file : copy.files()) {
            if (file.undo()) {
                ofDatabase.encryptUndo(file.path());
            } else if (!file.tablespace().equals("SYSTEM")) {
                new TablespaceEncryption(MASTER, seed).encrypt(file.path());
            } else {
                ofDatabase.keepKeyIn(file.path());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("fewSeeds")
    void openTransactionsAreRolledBackFromEncryptedUndo(long seed) {
        History history = new Scenario(seed).steps(150).run(folder.resolve("history"));
        Copy copy = history.quietCopy(history.scnAt(0.6)).writeTo(folder.resolve("copy"));
        encrypt(copy, seed);

        try (OracleBackup backup = Reading.open(copy.paths(), with(wallet, otherWallet))) {
            history.tables().forEach(table -> Busy.requireModel(history, backup, table));
        }
    }

    @Test
    void undoWhoseKeyIsLackingIsRefused() {
        History history = new Scenario(1).steps(150).run(folder.resolve("history"));
        Copy copy = history.quietCopy(history.scnAt(0.6)).writeTo(folder.resolve("copy"));
        encrypt(copy, 1);

        try (OracleBackup lacking = Reading.open(copy.paths(), with(wallet))) {
            assertRefused(Refusal.Kind.INPUT, () -> {
                        for (TableModel table : history.tables()) {
                            Busy.requireModel(history, lacking, table);
                        }
                    })
                    .contains(OTHER.hexId());
        }
    }

    /** Oracle would encrypt this redo too, which is refused. Clear redo is what lies before an offline encryption. */
    @ParameterizedTest
    @MethodSource("fewSeeds")
    void redoIsAppliedToDecryptedBlocks(long seed) {
        History history = new Scenario(seed).steps(150).run(folder.resolve("history"));
        Busy busy = Busy.of(history, history.quietCopy(history.scnAt(0.4)), folder);
        encrypt(busy.copy(), seed);

        try (OracleBackup backup =
                Reading.open(busy.sources(), with(wallet, otherWallet).asOf(PointInTime.of(history.scnAt(0.8))))) {
            assertThat(busy.requireModel(backup, history.orders()).scn()).isEqualTo(history.scnAt(0.8));
        }
    }

    @Test
    void restoreWritesTheBlocksEncryptedEvenWithAWallet() throws IOException {
        Path file = real("TS_LIVRARIA", new TablespaceEncryption(MASTER, 1));
        Path restored = folder.resolve("restored.dbf");

        try (OracleBackup backup = Reading.open(file, with(wallet))) {
            assertThat(backup.segments()).isNotEmpty();
            backup.restore(9, restored);
        }

        // The blocks after these were never used, and are made anew.
        int used = 131 * 8192;
        assertThat(Arrays.copyOf(Files.readAllBytes(restored), used))
                .isEqualTo(Arrays.copyOf(Files.readAllBytes(file), used));
    }
}
