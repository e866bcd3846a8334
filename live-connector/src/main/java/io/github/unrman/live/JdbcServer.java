package io.github.unrman.live;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.InterruptedIOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens sessions with pinned settings, and puts their errors into words that hold no password. */
public final class JdbcServer implements AutoCloseable {
    /** So that no logon trigger or client locale changes what a query means. */
    private static final String PIN_SETTINGS =
            "ALTER SESSION SET TIME_ZONE = '+00:00' NLS_COMP = BINARY NLS_SORT = BINARY"
                    + " NLS_CALENDAR = 'GREGORIAN' NLS_NUMERIC_CHARACTERS = '.,' NLS_DATE_FORMAT = 'SYYYY-MM-DD HH24:MI:SS'";

    static final Remedy GIVE_LOGIN = Remedy.use(Setting.LOGIN, "to give the user and the password apart");

    private static final Set<Integer> NOT_PERMITTED = Set.of(942, 1031, 41900);
    /** A value too long for its column, and a key that the rows do not keep. Their SQLSTATE is a general one. */
    private static final Set<Integer> REJECTED = Set.of(1452, 2298, 2299, 2437, 12899);

    private static final Set<Integer> MOMENT_GONE = Set.of(1466, 1555, 8103, 8180, 8181, 30052);

    private final Driver driver;
    private final String url;
    private final String password;
    private final Properties properties = new Properties();
    private final Connecting how;
    private @Nullable SshTunnel tunnel;

    /** With no user, the URL's wallet must give one. */
    public JdbcServer(Driver driver, String url, @Nullable String user, @Nullable String password, Connecting how) {
        JdbcUrl.check(url);
        if (user != null && !user.startsWith("\"") && user.contains("/")) {
            throw Refusal.usage("the user's name has a slash", GIVE_LOGIN);
        }
        this.driver = driver;
        this.how = how;
        this.url = url.strip();
        this.password = Objects.toString(password, "");
        if (user != null) {
            properties.setProperty("user", user.strip());
            properties.setProperty("password", this.password);
        }
        // Else a bound BINARY_DOUBLE would pass through NUMBER.
        properties.setProperty("SetFloatAndDoubleUseBinary", "true");
        // Else N'...' loses the characters that the database's character set lacks.
        properties.setProperty("oracle.jdbc.convertNcharLiterals", "true");
        properties.setProperty("oracle.jdbc.timezoneAsRegion", "false");
        Duration timeout = how.timeout();
        if (timeout != null) {
            List<String> limits = isPostgres()
                    ? List.of("connectTimeout", "loginTimeout", "socketTimeout")
                    : List.of(
                            "oracle.net.CONNECT_TIMEOUT",
                            "oracle.net.OUTBOUND_CONNECT_TIMEOUT",
                            "oracle.jdbc.ReadTimeout");
            long amount = isPostgres() ? timeout.toSeconds() : timeout.toMillis();
            limits.forEach(limit -> properties.setProperty(limit, Long.toString(amount)));
        }
    }

    /** How many of a table's rows to fetch at a time. */
    public int fetchRows(int usual) {
        return Objects.requireNonNullElse(how.fetchRows(), usual);
    }

    /** Closes the tunnel. Sessions are closed by those who opened them. */
    @Override
    public synchronized void close() {
        if (tunnel != null) {
            tunnel.close();
            tunnel = null;
        }
    }

    private synchronized String reachableUrl() {
        SshLogin ssh = how.ssh();
        if (ssh == null) {
            return url;
        }
        JdbcUrl.Address database = JdbcUrl.address(url);
        if (tunnel == null) {
            tunnel = new SshTunnel(ssh, database.host(), database.port(), how.timeout());
        }
        return database.urlAt().apply(SshTunnel.LOOPBACK, tunnel.port());
    }

    public boolean isPostgres() {
        return JdbcUrl.isPostgres(url);
    }

    public Connection connect() throws SQLException {
        Connection connection = driver.connect(reachableUrl(), properties);
        try (Statement statement = connection.createStatement()) {
            statement.execute(isPostgres() ? "SET TIME ZONE 'UTC'" : PIN_SETTINGS);
            return connection;
        } catch (SQLException e) {
            close(connection);
            throw e;
        }
    }

    public static void close(Connection connection) {
        try {
            connection.close();
        } catch (SQLException expected) {
            // What the session read, its commit or its failure is already in hand.
        }
    }

    OracleValues values() {
        return new OracleValues(driver.getClass().getClassLoader());
    }

    static boolean isNotPermitted(SQLException failure) {
        return NOT_PERMITTED.contains(failure.getErrorCode());
    }

    /** A value or key that the target rejects is the input's fault. Any other failure is the server's. */
    public Refusal refusalOfLoad(SQLException failure) {
        String state = Objects.toString(failure.getSQLState(), "");
        boolean rejected =
                state.startsWith("22") || state.startsWith("23") || REJECTED.contains(failure.getErrorCode());
        return Refusal.of(rejected ? Reason.BAD_VALUE : Reason.SERVER_FAILED, said(failure));
    }

    /** The failure is never kept as a cause, since a stack trace would show its message unmasked. */
    private String said(SQLException failure) {
        String said = String.valueOf(failure.getMessage()).strip();
        boolean late = how.timeout() != null
                && Stream.iterate((Throwable) failure, Objects::nonNull, Throwable::getCause)
                        .anyMatch(InterruptedIOException.class::isInstance);
        return (late ? "no answer came within the timeout; " : "")
                + (how.ssh() == null ? "" : "through the SSH server " + how.ssh() + ", ")
                + "the database or its driver says: " + (password.isEmpty() ? said : said.replace(password, "***"));
    }

    Refusal refusal(SQLException failure) {
        String message = said(failure);
        if (MOMENT_GONE.contains(failure.getErrorCode())) {
            return Refusal.of(
                    Reason.NOT_CONSISTENT,
                    "the table can no longer be read as of the export's SCN: " + message,
                    Remedy.other("Try again, or raise UNDO_RETENTION"));
        }
        Refusal refusal = Refusal.of(Reason.SERVER_FAILED, message);
        return isNotPermitted(failure)
                ? refusal.advising(Remedy.other("Give the user SELECT or READ on the table"))
                : refusal;
    }
}
