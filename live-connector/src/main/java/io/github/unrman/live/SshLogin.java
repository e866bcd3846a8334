package io.github.unrman.live;

import io.github.unrman.model.Refusal;
import java.io.File;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SSH server that stands before a database, who logs in there, and how each side proves itself. */
public final class SshLogin {
    private static final Pattern ADDRESS = Pattern.compile("([^\\s:]+)@" + JdbcUrl.HOST + "(?::(\\d{1,5}))?");

    final String user;
    final String host;
    final int port;
    final List<File> keys;
    final @Nullable String passphrase;
    final File knownHosts;

    /** Files that are null are those of OpenSSH, in {@code ~/.ssh}. */
    public SshLogin(String address, @Nullable File key, @Nullable String passphrase, @Nullable File knownHosts) {
        Matcher parts = ADDRESS.matcher(address.strip());
        port = !parts.matches() ? 0 : parts.group(3) == null ? 22 : Integer.parseInt(parts.group(3));
        if (port < 1 || port > 0xFFFF) {
            throw Refusal.usage("an SSH server is named as USER@HOST or USER@HOST:PORT, with no password");
        }
        user = parts.group(1);
        host = JdbcUrl.bare(parts.group(2));
        File usual = new File(System.getProperty("user.home"), ".ssh");
        keys = key != null
                ? List.of(key)
                : Stream.of("id_ed25519", "id_ecdsa", "id_rsa")
                        .map(name -> new File(usual, name))
                        .filter(File::isFile)
                        .toList();
        this.passphrase = passphrase;
        this.knownHosts = knownHosts == null ? new File(usual, "known_hosts") : knownHosts;
    }

    @Override
    public String toString() {
        return user + "@" + host + (port == 22 ? "" : ":" + port);
    }
}
