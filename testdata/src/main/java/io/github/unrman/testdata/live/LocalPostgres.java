package io.github.unrman.testdata.live;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** A real PostgreSQL on loopback, in a temporary folder that closing it removes. */
public final class LocalPostgres implements AutoCloseable {
    public static final String USER = "loader";

    private final Path programs;
    private final Path folder = Files.createTempDirectory("unrman-postgres");
    private final String password = UUID.randomUUID().toString();
    private final int port;
    private int databases;

    /** Skips the calling test where PostgreSQL is not installed, unless UNRMAN_TEST_POSTGRES names its programs. */
    public static LocalPostgres start(String... settings) throws IOException {
        Path programs = findPrograms();
        Assumptions.assumeTrue(
                programs != null, "PostgreSQL's initdb is neither on the PATH nor in /usr/lib/postgresql");
        return new LocalPostgres(Objects.requireNonNull(programs), settings);
    }

    private LocalPostgres(Path programs, String... settings) throws IOException {
        this.programs = programs;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        if (isRoot()) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        Files.writeString(folder.resolve("password"), password).toFile().setReadable(true, false);
        run(
                "initdb",
                "--no-sync",
                "--locale=C",
                "--encoding=UTF8",
                "--auth=scram-sha-256",
                "--pwfile=password",
                "--username=" + USER,
                "data");
        run(
                "pg_ctl",
                "start",
                "--wait",
                "--pgdata=data",
                "--log=log",
                "--options=-h 127.0.0.1 -k '' -p " + port + " " + String.join(" ", settings));
    }

    public int port() {
        return port;
    }

    public String password() {
        return password;
    }

    public Path program(String name) {
        return programs.resolve(name);
    }

    /** Makes an empty database, and gives its URL. */
    public synchronized String newDatabase() throws SQLException {
        String server = "jdbc:postgresql://127.0.0.1:" + port + "/";
        String name = "load" + ++databases;
        try (Connection admin = connect(server + "postgres");
                Statement statement = admin.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        return server + name;
    }

    public Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url, USER, password);
    }

    @Override
    public void close() throws IOException {
        run("pg_ctl", "stop", "--wait", "--mode=immediate", "--pgdata=data");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private static @Nullable Path findPrograms() {
        String named = System.getenv("UNRMAN_TEST_POSTGRES");
        if (named != null) {
            return Path.of(named);
        }
        Stream<Path> debian = Stream.of(
                        Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]))
                .map(version -> version.toPath().resolve("bin"));
        return Stream.concat(
                        debian,
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of))
                .filter(each -> Files.isExecutable(each.resolve("initdb")))
                .findFirst()
                .orElse(null);
    }

    /** The server refuses to run as root. */
    private static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                isRoot() ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups") : List.of());
        command.add(program(program).toString());
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(program + " failed: " + output);
        }
    }
}
