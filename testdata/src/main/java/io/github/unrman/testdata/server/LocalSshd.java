package io.github.unrman.testdata.server;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** OpenSSH's server on loopback, with throwaway keys. It runs no command, and forwards to one port of loopback only. */
public final class LocalSshd implements AutoCloseable {
    /** The kinds of key that the server has, and that it takes from its user. */
    public static final List<String> KINDS = List.of("ed25519", "ecdsa", "rsa");

    public static final String PASSPHRASE = "open sesame";

    /** As root it would need an account and a folder of its own on this machine. */
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    /** The server runs as the user who logs in. It takes "nobody" for a locked account. */
    private static final String USER = ROOT ? "daemon" : System.getProperty("user.name");

    private final Path sshd = Server.program("sshd");
    private final Path keygen = Server.program("ssh-keygen");
    private final Path folder = Files.createTempDirectory("unrman-sshd");
    private final int port = Server.freePort();
    private final Server server;

    /** Skips the calling test where OpenSSH is not installed. */
    public LocalSshd(int forwardedPort) throws IOException {
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(USER));
        }
        List<String> settings = new ArrayList<>(List.of(
                "ListenAddress 127.0.0.1:" + port,
                "AuthorizedKeysFile " + folder.resolve("authorized"),
                "PermitOpen 127.0.0.1:" + forwardedPort,
                "AuthenticationMethods publickey",
                "MaxSessions 0",
                "PidFile none",
                "StrictModes no"));
        StringBuilder authorized = new StringBuilder();
        for (String kind : KINDS) {
            settings.add("HostKey " + generate("host_" + kind, kind, ""));
            authorized.append(publicKey(generate(kind, kind, "")));
        }
        authorized.append(publicKey(generate("locked", "ed25519", PASSPHRASE)));
        generate("stranger", "ed25519", "");
        Files.writeString(folder.resolve("authorized"), authorized).toFile().setReadable(true, false);
        Files.write(folder.resolve("settings"), settings).toFile().setReadable(true, false);
        ProcessBuilder start = command(sshd, "-D", "-e", "-f", folder + "/settings");
        // From 9.8 on it shuts out a client after a few failed logins. Older ones do not know the setting.
        if (output(command(sshd, "-T", "-f", folder + "/settings"))
                .toLowerCase(Locale.ROOT)
                .contains("persourcepenalties")) {
            start.command().add("-oPerSourcePenalties=no");
        }
        server = new Server(start, port, folder.resolve("log"));
    }

    /** As USER@HOST:PORT. */
    public String address() {
        return USER + "@127.0.0.1:" + port;
    }

    /** A private key: one of the {@link #KINDS}, "locked" with the passphrase, or "stranger", which is not let in. */
    public Path key(String name) {
        return folder.resolve(name);
    }

    /** A known_hosts file with hashed names, which gives the server one key: "host_" and a kind, or any other key. */
    public Path knownHosts(String keyName) throws IOException {
        Path file = folder.resolve("known_" + keyName);
        Files.writeString(file, "[127.0.0.1]:" + port + " " + publicKey(key(keyName)));
        file.toFile().setReadable(true, false);
        output(new ProcessBuilder(keygen.toString(), "-H", "-f", file.toString()));
        return file;
    }

    @Override
    public void close() throws IOException {
        server.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private Path generate(String name, String kind, String passphrase) throws IOException {
        String bits = kind.equals("rsa") ? "2048" : "256";
        output(command(
                keygen,
                "-q",
                "-t",
                kind,
                "-b",
                bits,
                "-N",
                passphrase,
                "-f",
                key(name).toString()));
        return key(name);
    }

    private static String publicKey(Path key) throws IOException {
        return Files.readString(Path.of(key + ".pub"));
    }

    private ProcessBuilder command(Path program, String... arguments) {
        List<String> words = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=" + USER, "--regid=" + USER, "--clear-groups") : List.of());
        words.add(program.toString());
        words.addAll(List.of(arguments));
        return new ProcessBuilder(words).directory(folder.toFile());
    }

    private static String output(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command.command() + " failed: " + output);
        }
        return output;
    }
}
