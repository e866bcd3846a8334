package io.github.unrman;

import io.github.unrman.internal.options.Option;
import io.github.unrman.live.SshLogin;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to reach a running database. */
public final class LiveOptions extends OptionBuilder<LiveOptions> {
    static final Option<String> USER = Option.incidental("user", null);
    static final Option<String> PASSWORD = Option.incidental("password", null);
    static final Option<List<Path>> DRIVER_JARS = Option.incidental("driverJars", List.of());
    static final Option<SshLogin> SSH = Option.incidental("ssh", null);
    static final Option<Duration> TIMEOUT = Option.incidental("timeout", null);
    static final Option<Integer> FETCH_SIZE = Option.incidental("fetchSize", null);

    /** Drivers count milliseconds in an int. */
    private static final Duration MAX_TIMEOUT = Duration.ofDays(20);

    private static final int MAX_FETCH_SIZE = 1_000_000;

    public LiveOptions() {}

    /** Takes the threads, the progress and whether to overwrite from these. Their other settings choose among backups. */
    public LiveOptions(OpenOptions work) {
        options = work.options;
    }

    /** Who connects. Without this, the URL's wallet must tell. */
    public LiveOptions login(String user, String password) {
        return with(USER, user).with(PASSWORD, password);
    }

    /** Oracle's driver and the jars that it needs, unless they are on the class path. */
    public LiveOptions driverJars(List<Path> jars) {
        return with(DRIVER_JARS, List.copyOf(jars));
    }

    /**
     * Reaches the database through an SSH server, which must be among the known hosts. The URL names the database as that
     * server sees it.
     *
     * @param server as {@code USER@HOST} or {@code USER@HOST:PORT}
     * @param key a private key, or null for those in {@code ~/.ssh}
     * @param passphrase the key's, if it has one
     * @param knownHosts null for {@code ~/.ssh/known_hosts}
     */
    public LiveOptions ssh(String server, @Nullable Path key, @Nullable String passphrase, @Nullable Path knownHosts) {
        return with(
                SSH,
                new SshLogin(
                        server,
                        key == null ? null : key.toFile(),
                        passphrase,
                        knownHosts == null ? null : knownHosts.toFile()));
    }

    /** The longest wait for a connection, and for any one answer, in whole seconds. Null leaves it to the driver. */
    public LiveOptions timeout(@Nullable Duration timeout) {
        if (timeout != null && (timeout.toSeconds() < 1 || timeout.compareTo(MAX_TIMEOUT) > 0)) {
            throw Refusal.usage("the timeout must be from 1 to " + MAX_TIMEOUT.toSeconds() + " seconds");
        }
        return with(TIMEOUT, timeout);
    }

    /** How many of a table's rows are fetched at a time, or null for about 16 MB of them. */
    public LiveOptions fetchSize(@Nullable Integer rows) {
        if (rows != null && (rows < 1 || rows > MAX_FETCH_SIZE)) {
            throw Refusal.usage("the fetch size must be from 1 to " + MAX_FETCH_SIZE + " rows");
        }
        return with(FETCH_SIZE, rows);
    }
}
