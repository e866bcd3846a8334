package io.github.unrman.cli;

import static io.github.unrman.cli.Run.SAMPLE;
import static io.github.unrman.cli.Run.unrman;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.LoadOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.ScanOptions;
import io.github.unrman.testdata.live.LocalPostgres;
import io.github.unrman.testdata.server.LocalSshd;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** --ssh and --timeout, with OpenSSH before PostgreSQL. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectingTest {
    @TempDir
    static Path folder;

    private static LocalPostgres postgres;
    private static LocalSshd sshd;
    private static Path password;

    private String url;

    @BeforeAll
    static void start() throws IOException {
        postgres = LocalPostgres.start("-c fsync=off");
        sshd = new LocalSshd(postgres.port());
        password = Files.writeString(folder.resolve("password"), postgres.password());
    }

    @AfterAll
    static void stop() throws IOException {
        if (sshd != null) {
            sshd.close();
        }
        if (postgres != null) {
            postgres.close();
        }
    }

    @BeforeEach
    void makeDatabase() throws SQLException {
        url = postgres.newDatabase();
    }

    private static Run load(String url, Object... more) {
        Stream<Object> usual = Stream.of(
                "load",
                SAMPLE,
                "-t",
                "orders",
                "--jdbc",
                url,
                "--user",
                LocalPostgres.USER,
                "--password-file",
                password);
        return unrman(Stream.concat(usual, Stream.of(more)).toArray());
    }

    private static Run loadThrough(String url, String key, Path knownHosts) {
        return load(url, "--ssh", sshd.address(), "--ssh-key", sshd.key(key), "--ssh-known-hosts", knownHosts);
    }

    private long count(String from) throws SQLException {
        try (Connection admin = postgres.connect(url);
                Statement statement = admin.createStatement();
                ResultSet result = statement.executeQuery("SELECT COUNT(*) FROM " + from)) {
            result.next();
            return result.getLong(1);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ed25519", "ecdsa", "rsa"})
    void loadsWithKeysOfEachKind(String kind) throws Exception {
        loadThrough(url, kind, sshd.knownHosts("host_" + kind)).exits(0, "5,000 inserted");
        assertThat(count("sales.orders")).isEqualTo(5000);
    }

    /** PostgreSQL would take a direct connection, but this sshd does not forward to it. */
    @Test
    void neverGoesAroundTheTunnel() throws Exception {
        try (LocalSshd elsewhere = new LocalSshd(1)) {
            load(
                            url,
                            "--ssh",
                            elsewhere.address(),
                            "--ssh-key",
                            elsewhere.key("rsa"),
                            "--ssh-known-hosts",
                            elsewhere.knownHosts("host_rsa"))
                    .exits(1, "through the SSH server " + elsewhere.address());
        }
    }

    @Test
    void trustsOnlyAKnownHost() throws Exception {
        Path empty = Files.writeString(folder.resolve("empty"), "");
        loadThrough(url, "rsa", empty).exits(1, "SHA256:", "is not one that " + empty);
        assertThat(empty).isEmptyFile();
        loadThrough(url, "rsa", sshd.knownHosts("stranger")).exits(1, "is not one that");
        Path known = sshd.knownHosts("host_rsa");
        Path revoked = Files.writeString(
                folder.resolve("revoked"), Files.readString(known) + "@revoked " + Files.readString(known));
        loadThrough(url, "rsa", revoked).exits(1, "is not one that");
        loadThrough(url, "rsa", folder.resolve("none")).exits(1, "cannot read the known SSH hosts");
        assertThat(count("pg_tables WHERE tablename = 'orders'")).isZero();
    }

    @Test
    void saysWhatIsWrongWithAKey() throws Exception {
        Path known = sshd.knownHosts("host_ed25519");
        loadThrough(url, "stranger", known).exits(1, "it takes none of the keys");
        loadThrough(url, "locked", known).exits(2, "needs a passphrase");
        loadThrough(url, "rsa.pub", known).exits(2, "holds no private key");
        loadThrough(url, "none", known).exits(2, "does not exist");
        LiveOptions options = new LiveOptions()
                .login(LocalPostgres.USER, postgres.password())
                .ssh(sshd.address(), sshd.key("locked"), LocalSshd.PASSPHRASE, known);
        try (LiveDatabase live = LiveDatabase.open(url, options);
                OracleBackup backup = OracleBackup.open(SAMPLE)) {
            live.load(backup.table("ORDERS"), new ScanOptions(), new LoadOptions());
        }
        assertThat(count("sales.orders")).isEqualTo(5000);
    }

    @Test
    void givesUpOnASlowStatement() throws IOException {
        load(url, "--timeout", 1, "--pre-sql", Files.writeString(folder.resolve("slow.sql"), "SELECT pg_sleep(600);"))
                .exits(1, "the timeout");
    }

    @Test
    void givesUpOnAServerThatNeverAnswers() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
            String place = "127.0.0.1:" + silent.getLocalPort();
            load("jdbc:postgresql://" + place + "/db", "--timeout", 1).exits(1);
            load("jdbc:oracle:thin:@//" + place + "/db", "--timeout", 1).exits(1, "ORA-");
            load(
                            url,
                            "--timeout",
                            1,
                            "--ssh",
                            "u@" + place,
                            "--ssh-key",
                            sshd.key("rsa"),
                            "--ssh-known-hosts",
                            sshd.knownHosts("rsa"))
                    .exits(1, "did not answer in time");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--ssh, 127.0.0.1, USER@HOST",
        "--ssh, u:hunter2@127.0.0.1, no password",
        "--ssh, u@127.0.0.1:99999, USER@HOST",
        "--ssh-key, file, go with --ssh",
        "--timeout, 0, timeout",
        "--fetch-size, 0, fetch size"
    })
    void refusesWhatIsMalformed(String option, String value, String message) {
        assertThat(load(url, option, value).exits(2, message).err()).doesNotContain("hunter2");
    }
}
