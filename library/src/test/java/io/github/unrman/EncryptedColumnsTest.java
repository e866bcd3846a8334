package io.github.unrman;

import static io.github.unrman.Reading.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.tde.ColumnEncryption;
import io.github.unrman.testdata.tde.MasterKey;
import io.github.unrman.testdata.value.Stored;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncryptedColumnsTest {
    private static final MasterKey MASTER = MasterKey.of(1);
    private static final String COLUMNS =
            "ID NUMBER(9), PAN VARCHAR2(600) ENCRYPT, PIN NUMBER(9) ENCRYPT NO SALT, BORN DATE ENCRYPT";

    private static Wallet wallet;

    @TempDir
    Path folder;

    private final Database database = new Database("ORCL");

    @BeforeAll
    static void writeWallet(@TempDir Path place) {
        wallet = Wallet.open(MasterKey.wallet(place, MASTER, MasterKey.of(5).impostor()), () -> null);
    }

    private static Object[] row(long id) {
        return new Object[] {
            id,
            id % 7 == 0 ? null : "x".repeat(1 + (int) (id % 500)),
            id % 5 == 0 ? null : id * 31,
            LocalDateTime.of(1990, 1, 1, 1, 2, 3).plusDays(id)
        };
    }

    private OracleBackup open() {
        return Reading.open(database.write(folder).folder(), Reading.options().wallets(List.of(wallet)));
    }

    private static List<String[]> vectors(String name) throws IOException {
        return Files.readAllLines(Corpus.path("format/vectors/encrypted-columns/" + name)).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .toList();
    }

    /** The keys were published unwrapped, so the wrapping alone is ours. */
    @Test
    void all65RealValuesDecode() throws IOException {
        List<String[]> values = vectors("values.tsv");
        database.charset("AL32UTF8");
        for (String[] key : vectors("keys.tsv")) {
            var table = database.table("APP.T" + key[0], "YES VARCHAR2(999) ENCRYPT, NO VARCHAR2(999) ENCRYPT NO SALT")
                    .encryption(new ColumnEncryption(
                            MASTER, Integer.parseInt(key[1]), Integer.parseInt(key[2]), "SHA-1", 0));
            byte[] unwrapped = HexFormat.of().parseHex(key[3]);
            database.root()
                    .amend(
                            "enc$",
                            Map.of("encalg", Integer.parseInt(key[1]), "intalg", Integer.parseInt(key[2])),
                            Map.of(
                                    "colklc",
                                    ColumnEncryption.wrapped(MASTER, unwrapped).getBytes(StandardCharsets.UTF_8)));
            for (String[] value :
                    values.stream().filter(each -> each[0].equals(key[0])).toList()) {
                Stored stored = Stored.bytes(HexFormat.of().parseHex(value[2]));
                table.row(value[1].equals("yes") ? stored : null, value[1].equals("yes") ? null : stored);
            }
        }

        List<String> read = new ArrayList<>();
        try (OracleBackup backup = open()) {
            for (String[] key : vectors("keys.tsv")) {
                Reading.rows(backup.table("APP.T" + key[0]).scan())
                        .forEach(row -> read.add(key[0] + " " + (row.get(0) == null ? row.get(1) : row.get(0))));
            }
        }

        assertThat(read)
                .hasSize(65)
                .containsExactlyInAnyOrderElementsOf(
                        values.stream().map(value -> value[0] + " " + value[3]).toList());
    }

    @Test
    void everyAlgorithmIsReadWithAndWithoutSaltAndMac() {
        for (int seed = 0; seed < 8; seed++) {
            database.table("APP.T" + seed, COLUMNS)
                    .encryption(ColumnEncryption.any(MASTER, seed))
                    .rows(1200, EncryptedColumnsTest::row);
        }

        try (OracleBackup backup = open()) {
            for (int seed = 0; seed < 8; seed++) {
                assertThat(Reading.sorted(
                                Reading.rows(backup.table("APP.T" + seed).scan())))
                        .isEqualTo(Reading.sorted(Reading.expected(1200, EncryptedColumnsTest::row)));
            }
            ScanOptions twice = new ScanOptions().query(Query.parse("SELECT PIN, PIN AGAIN FROM T1 WHERE PIN = 62"));
            assertThat(Reading.rows(backup.table("APP.T1").scan(twice))).containsExactly(List.of("62", "62"));
        }
    }

    @Test
    void whatCannotBeReadIsRefusedByName() {
        Map<String, ColumnEncryption> causes = Map.of(
                "GCM",
                new ColumnEncryption(MASTER, 4, 3, "SHA-1", 0),
                "ARIA192",
                new ColumnEncryption(MASTER, 6, 1, "SHA-1", 0),
                "DIGEST",
                ColumnEncryption.any(MasterKey.of(5), 2),
                "HOLDS",
                ColumnEncryption.any(MasterKey.of(6), 2));
        causes.forEach((word, encryption) ->
                database.table("APP.T_" + word, COLUMNS).encryption(encryption).row(row(1)));
        database.table("APP.DOCS", "ID NUMBER, DOC CLOB SECUREFILE ENCRYPT").row(1, "text");

        try (OracleBackup backup = open()) {
            causes.keySet()
                    .forEach(word -> assertRefused(
                                    Refusal.Kind.INPUT,
                                    () -> Reading.rows(
                                            backup.table("APP.T_" + word).scan()))
                            .containsPattern("(?i)column PAN: .*" + word));
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> Reading.rows(backup.table("APP.DOCS").scan()))
                    .contains("encrypted SecureFile");
            assertThat(Reading.rows(backup.table("APP.T_GCM").scan(new ScanOptions().select(List.of("ID")))))
                    .containsExactly(List.of("1"));
        }
    }

    @Test
    void aValueThatDoesNotDecryptIsBad() {
        database.table("APP.T", "PAN VARCHAR2(99) ENCRYPT")
                .encryption(ColumnEncryption.any(MASTER, 2))
                .row("fine")
                .row(Stored.bytes(ColumnEncryption.any(MASTER, 10).encrypt(new byte[] {'x'}, true)))
                .row(Stored.bytes(new byte[] {'x'}));

        try (OracleBackup backup = open()) {
            assertRefused(
                            Refusal.Kind.INPUT,
                            () -> Reading.rows(backup.table("APP.T").scan()))
                    .contains("PAN");
            assertThat(backup.table("APP.T")
                            .scan(new ScanOptions().badValuesAsNull(true))
                            .forEach(() -> {}, batch -> {})
                            .badValues())
                    .containsExactly(Map.entry("PAN", 2L));
        }
    }
}
