package io.github.unrman.cli;

import static io.github.unrman.testdata.tde.EncryptedDatabase.OF_COLUMNS;
import static io.github.unrman.testdata.tde.EncryptedDatabase.OF_TABLESPACE;
import static io.github.unrman.testdata.tde.EncryptedDatabase.TEXT;
import static io.github.unrman.testdata.tde.EncryptedDatabase.showsASecret;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.live.SimulatedOracle;
import io.github.unrman.testdata.tde.EncryptedDatabase;
import io.github.unrman.testdata.tde.MasterKey;
import io.github.unrman.testdata.tde.TablespaceEncryption;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Statement;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each run's messages, and each file that it writes, are also searched for the keys and the password. */
class WalletCommandsTest {
    private static final String DECRYPTED = "the output is decrypted";

    private static Path backup;
    private static Path both;
    private static Path ofColumns;
    private static Path password;

    @TempDir
    Path out;

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        EncryptedDatabase.backUp(1, folder, folder.resolve("backup"));
        backup = EncryptedDatabase.backUp(2, folder, folder.resolve("backup"));
        both = MasterKey.wallet(folder.resolve("both"), OF_COLUMNS, OF_TABLESPACE);
        ofColumns = MasterKey.wallet(folder.resolve("columns"), OF_COLUMNS);
        password = Files.writeString(folder.resolve("password"), MasterKey.PASSWORD + "\r\n");
        assertThat(showsASecret(Files.readAllBytes(password))).isTrue();
        assertThat(showsASecret(OF_TABLESPACE.key())).isTrue();
    }

    @AfterEach
    void noFileShowsASecret() throws IOException {
        try (Stream<Path> files = Files.walk(out)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(showsASecret(Files.readAllBytes(file)))
                        .as("%s", file)
                        .isFalse();
            }
        }
    }

    private static Run checked(Run run) {
        assertThat(showsASecret((run.out() + run.err()).getBytes(StandardCharsets.UTF_8)))
                .isFalse();
        return run;
    }

    private static Run unrman(Object... args) {
        return checked(Run.unrman(args));
    }

    /** Runs a command on the backup, with the wallet that needs its password. */
    private static Run opened(String command, Object... args) {
        Stream<Object> start =
                Stream.of(command, backup, "--wallet", both.resolve("ewallet.p12"), "--wallet-password-file", password);
        return unrman(Stream.concat(start, Stream.of(args)).toArray());
    }

    @Test
    void everyCommandThatReadsRowsTakesTheWallet() throws Exception {
        for (String table : new String[] {"CARDS", "VAULT"}) {
            Path file = out.resolve(table + ".parquet");
            opened("export", "-t", table, "-o", file, "--manifest", out.resolve(table + ".json"))
                    .exits(0, "200 rows", DECRYPTED);
            assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).contains("unrman.decrypted");
            assertThat(opened("head", "-t", table).exits(0).out()).contains(TEXT + 1);
            assertThat(opened("diff", "-t", table, "--from", 5_000_000, "--format", "csv", "-o", "-")
                            .exits(0, DECRYPTED)
                            .out())
                    .contains("INSERT,199," + TEXT + 199)
                    .hasLineCount(101);
        }
        opened("export", "--all", "-o", out.resolve("all")).exits(0, "400 rows", DECRYPTED);
        opened("sync", "--all", "-o", out.resolve("lake")).exits(0, "400 rows", DECRYPTED);
        try (Stream<Path> lake = Files.walk(out.resolve("lake"))) {
            assertThat(lake.filter(file -> file.toString().endsWith(".parquet")))
                    .hasSize(2)
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .contains("unrman.decrypted"));
        }
        try (SimulatedOracle target = new SimulatedOracle()) {
            try (Statement statement = target.admin().createStatement()) {
                statement.execute("CREATE SCHEMA IF NOT EXISTS APP");
            }
            Path login = Files.writeString(out.resolve("login"), SimulatedOracle.PASSWORD);
            opened(
                            "load",
                            "-t",
                            "VAULT",
                            "--jdbc",
                            target.url(),
                            "--user",
                            SimulatedOracle.USER,
                            "--password-file",
                            login)
                    .exits(0, "200 inserted", DECRYPTED);
        }
        assertThat(opened("segments").exits(0).out()).containsPattern("VAULT.* 200");
        assertThat(opened("tables").exits(0).out()).contains("VAULT").doesNotContain("encrypted");
        opened("verify").exits(0);
    }

    @Test
    void inspectNamesTheKeysAndTablesWhatIsLacking() throws IOException {
        assertThat(unrman("inspect", backup).exits(0).out())
                .contains(OF_COLUMNS.hexId() + ": columns of APP.CARDS", OF_TABLESPACE.hexId() + ": tablespace VAULT");
        assertThat(unrman("inspect", backup, "--wallet", ofColumns).exits(0).out())
                .contains(OF_COLUMNS.hexId() + " (in the wallet)", OF_TABLESPACE.hexId() + " (in no wallet given)");
        assertThat(opened("inspect", "--json").exits(0).json("masterKeys").toString())
                .contains(OF_COLUMNS.hexId(), "held=true");
        assertThat(unrman("tables", backup).exits(0).out()).contains("needs its wallet", OF_COLUMNS.hexId());
        assertThat(unrman("tables", backup, "--wallet", ofColumns).exits(0).out())
                .contains(OF_TABLESPACE.hexId())
                .doesNotContain(OF_COLUMNS.hexId());
    }

    @Test
    void probeTellsTheLayoutAndNoId() {
        assertThat(opened("probe").exits(0).out())
                .contains("AES256 in CFB")
                .doesNotContain(OF_TABLESPACE.hexId(), TEXT);
    }

    @Test
    void aWrongPasswordIsToldFromALackingKey() throws IOException {
        Path wrong = Files.writeString(out.resolve("wrong"), "Wrong-password-1");
        Path locked = both.resolve("ewallet.p12");

        Run run = unrman("head", backup, "-t", "VAULT", "--wallet", locked, "--wallet-password-file", wrong, "--debug");
        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.err()).contains("password is wrong").doesNotContain("Wrong-password-1");
        unrman("head", backup, "-t", "VAULT", "--wallet", ofColumns).exits(3, OF_TABLESPACE.hexId(), "no wallet given");
        unrman("head", backup, "-t", "VAULT").exits(3, "is encrypted", "--wallet");
        unrman("head", backup, "-t", "CARDS").exits(3, OF_COLUMNS.hexId(), "--wallet");
        unrman("head", backup, "-t", "CARDS", "--wallet", locked, "--wallet-password-file", MasterKey.PASSWORD)
                .exits(2, "does not exist");
        unrman("head", backup, "-t", "CARDS", "--wallet", out.resolve("none")).exits(2, "does not exist");
        unrman("head", backup, "-t", "CARDS", "--wallet", wrong).exits(3, "neither");
    }

    @Test
    void eachWalletMayHaveItsOwnPassword(@TempDir Path other) throws IOException {
        MasterKey.wallet(other, "Another-password-2", Map.ofEntries(OF_TABLESPACE.entry()));
        Path second = Files.writeString(other.resolve("password"), "Another-password-2");

        unrman(
                        "export",
                        backup,
                        "--all",
                        "-o",
                        out,
                        "--wallet",
                        ofColumns.resolve("ewallet.p12"),
                        "--wallet-password-file",
                        password,
                        "--wallet",
                        other.resolve("ewallet.p12"),
                        "--wallet-password-file",
                        second)
                .exits(0, "400 rows");
    }

    @Test
    void thePasswordMayBeInTheEnvironmentAndTheCacheHoldsNoRow() throws Exception {
        ProcessBuilder head = Run.process("head", backup, "-t", "VAULT", "--wallet", both.resolve("ewallet.p12"));
        head.environment().put("XDG_CACHE_HOME", out.toString());
        head.environment().put(Wallets.VARIABLE, MasterKey.PASSWORD);

        assertThat(checked(Run.of(head)).exits(0).out()).contains(TEXT);
        try (Stream<Path> cached = Files.walk(out)) {
            assertThat(cached.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain(TEXT));
        }
    }

    @Test
    void encryptedSegmentsAreNotLeftOutInSilence(@TempDir Path folder) {
        Database database = new Database("ORCL");
        Tablespace vault = database.tablespace("VAULT");
        Tablespace open = database.tablespace("OPEN");
        database.table("APP.HIDDEN", "ID NUMBER(9)").in(vault).row(1);
        database.table("APP.CLEAR", "ID NUMBER(9)").in(open).row(2);
        WrittenDatabase written = database.write(folder);
        Path sealed = new TablespaceEncryption(OF_TABLESPACE, 1)
                .encrypt(written.paths(vault).get(0));
        Path clear = written.paths(open).get(0);

        assertThat(unrman("segments", sealed, clear).exits(5).out())
                .containsPattern("table .* OPEN")
                .containsPattern("encrypted .* VAULT .*\\s+.*no wallet");
        unrman("segments", sealed, clear, "--object-id", 99_999_999).exits(5);
        unrman("export", sealed, clear, "--all", "-o", out.resolve("some")).exits(5, "VAULT", "--wallet");
        assertThat(out.resolve("some").toFile().list((parent, name) -> name.endsWith(".parquet")))
                .hasSize(1);
        unrman("export", sealed, clear, "--all", "--wallet", both, "-o", out.resolve("all"))
                .exits(0);
    }

    @Test
    void restoreTakesNoWalletAndWritesNoRow() throws IOException {
        Path file = out.resolve("vault.dbf");
        Object number = unrman("segments", backup, "--wallet", both, "--json")
                .json()
                .toString()
                .replaceFirst("(?s).*datafile=(\\d+), tablespace=VAULT.*", "$1");

        opened("restore", "--datafile", number, "-o", file).exits(2, "stays encrypted");
        unrman("restore", backup, "--datafile", number, "-o", file).exits(0);

        assertThat(file).content(StandardCharsets.ISO_8859_1).contains("VAULT").doesNotContain(TEXT);
    }
}
