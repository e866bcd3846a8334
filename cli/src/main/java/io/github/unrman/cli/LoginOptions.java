package io.github.unrman.cli;

import io.github.unrman.LiveDatabase;
import io.github.unrman.LiveOptions;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a running database is, and who connects. No password is ever an argument. */
final class LoginOptions {
    static final String VARIABLE = "UNRMAN_PASSWORD";
    private static final String PASSPHRASE = "UNRMAN_SSH_PASSPHRASE";

    @Option(
            names = "--jdbc",
            required = true,
            paramLabel = "URL",
            description = "The database, with no user or password. TLS and wallets are set here too.")
    String url = "";

    @Option(
            names = "--driver",
            paramLabel = "JAR",
            description = "The JDBC driver. Repeat it for the jars that it needs.")
    List<Path> driverJars = new ArrayList<>();

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "The user, whose password is in --password-file, in " + VARIABLE
                    + " or asked for. Without it, the URL's wallet logs in.")
    @Nullable
    String user;

    @Option(names = "--password-file", paramLabel = "FILE", description = "A file whose first line is the password.")
    @Nullable
    Path passwordFile;

    @Option(
            names = "--ssh",
            paramLabel = "USER@HOST[:PORT]",
            description = "Go through this SSH server. The URL names the database as that server sees it.")
    @Nullable
    String ssh;

    @Option(
            names = "--ssh-key",
            paramLabel = "FILE",
            description = "The private key, with any passphrase in " + PASSPHRASE + ". Default: those in ~/.ssh.")
    @Nullable
    Path sshKey;

    @Option(
            names = "--ssh-known-hosts",
            paramLabel = "FILE",
            description = "The file that must have the SSH server's key. Default: ~/.ssh/known_hosts.")
    @Nullable
    Path knownHosts;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "The longest wait for a connection, and for any one answer.")
    @Nullable
    Integer timeout;

    @Option(
            names = "--fetch-size",
            paramLabel = "ROWS",
            description = "How many rows to fetch at a time. Default: about 16 MB of them.")
    @Nullable
    Integer fetchSize;

    LiveDatabase open(LiveOptions given) {
        LiveOptions options = given.driverJars(driverJars)
                .fetchSize(fetchSize)
                .timeout(timeout == null ? null : Duration.ofSeconds(timeout));
        if (ssh != null) {
            options = options.ssh(ssh, sshKey, System.getenv(PASSPHRASE), knownHosts);
        } else if (sshKey != null || knownHosts != null) {
            throw Refusal.usage("--ssh-key and --ssh-known-hosts go with --ssh");
        }
        if (user != null) {
            options = options.login(user, new Passwords("--password-file", VARIABLE).read(passwordFile, "Password"));
        } else if (passwordFile != null) {
            throw Refusal.usage("--password-file needs --user");
        }
        return LiveDatabase.open(url, options);
    }
}
