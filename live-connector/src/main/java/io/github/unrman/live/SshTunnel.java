package io.github.unrman.live;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.UnresolvedAddressException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.keyverifier.KnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.keyverifier.ServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.net.SshdSocketAddress;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.jspecify.annotations.Nullable;

/** A port on loopback that leads to a database through an SSH server, as with {@code ssh -L}. */
final class SshTunnel implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";

    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration HEARTBEAT = Duration.ofSeconds(30);
    private static final int UNANSWERED_HEARTBEATS = 4;

    private final SshLogin login;
    private final SshClient client = SshClient.setUpDefaultClient();
    private final int port;
    private volatile @Nullable PublicKey untrusted;

    SshTunnel(SshLogin login, String databaseHost, int databasePort, @Nullable Duration timeout) {
        this.login = login;
        Duration wait = timeout == null ? USUAL_TIMEOUT : timeout;
        client.setKeyIdentityProvider(KeyIdentityProvider.wrapKeyPairs(keys()));
        client.setUserAuthFactories(List.of(UserAuthPublicKeyFactory.INSTANCE));
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        trustKnownHosts();
        // A query may be silent for hours, and a dead line must still be noticed.
        CoreModuleProperties.IDLE_TIMEOUT.set(client, Duration.ZERO);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, HEARTBEAT);
        CoreModuleProperties.HEARTBEAT_NO_REPLY_MAX.set(client, UNANSWERED_HEARTBEATS);
        CoreModuleProperties.TCP_NODELAY.set(client, true);
        client.start();
        try {
            ClientSession session = client.connect(login.user, login.host, login.port)
                    .verify(wait)
                    .getSession();
            session.auth().verify(wait);
            port = session.startLocalPortForwarding(
                            new SshdSocketAddress(LOOPBACK, 0), new SshdSocketAddress(databaseHost, databasePort))
                    .getPort();
        } catch (IOException e) {
            close();
            throw refusal(e);
        }
    }

    int port() {
        return port;
    }

    @Override
    public void close() {
        client.stop();
    }

    /** Like ssh, it passes over a key that it cannot use, while another is left. */
    private List<KeyPair> keys() {
        List<KeyPair> pairs = new ArrayList<>();
        String problem = "there is no SSH key in ~/.ssh";
        for (File file : login.keys) {
            try (InputStream in = new FileInputStream(file)) {
                Iterable<KeyPair> found = SecurityUtils.loadKeyPairIdentities(
                        null, NamedResource.ofName(file.getPath()), in, FilePasswordProvider.of(login.passphrase));
                if (found == null) {
                    problem = file + " holds no private key";
                } else {
                    found.forEach(pairs::add);
                }
            } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
                problem = "the SSH key " + file
                        + (file.isFile() && file.canRead()
                                ? " needs a passphrase, or another one, or is damaged"
                                : " does not exist or cannot be read");
            }
        }
        if (pairs.isEmpty()) {
            throw Refusal.usage(problem);
        }
        return pairs;
    }

    /** A server has keys of several kinds, so it is asked for one of a kind that is known of it. */
    private void trustKnownHosts() {
        Set<String> kinds;
        try {
            kinds = KnownHostEntry.readKnownHostEntries(login.knownHosts.toPath()).stream()
                    .filter(entry -> entry.isHostMatch(login.host, login.port))
                    .map(entry -> entry.getKeyEntry().getKeyType())
                    .collect(Collectors.toSet());
        } catch (IOException e) {
            throw Refusal.environment("cannot read the known SSH hosts in " + login.knownHosts, e)
                    .advising(Remedy.other("Connect once with ssh, and check the server's fingerprint"));
        }
        client.setSignatureFactories(client.getSignatureFactories().stream()
                .sorted(Comparator.comparing(kind -> !kinds.contains(KeyUtils.getCanonicalKeyType(kind.getName()))))
                .toList());
        ServerKeyVerifier known =
                new KnownHostsServerKeyVerifier(RejectAllServerKeyVerifier.INSTANCE, login.knownHosts.toPath());
        client.setServerKeyVerifier((session, address, key) -> {
            boolean trusted = known.verifyServerKey(session, address, key);
            untrusted = trusted ? null : key;
            return trusted;
        });
    }

    private Refusal refusal(IOException failure) {
        PublicKey key = untrusted;
        if (key != null) {
            return Refusal.of(
                    Reason.SERVER_FAILED,
                    "the key of the SSH server " + login.host + ", " + KeyUtils.getFingerPrint(key)
                            + ", is not one that " + login.knownHosts + " has for it",
                    Remedy.other("Check that fingerprint with the server's owner, and then connect once with ssh"));
        }
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String said = root instanceof UnresolvedAddressException
                ? "no such host"
                : String.valueOf(root.getMessage())
                        .replaceFirst(".*No more authentication methods.*", "it takes none of the keys")
                        .replaceFirst(".*(within specified timeout|Timed out).*", "it did not answer in time");
        return Refusal.of(Reason.SERVER_FAILED, "cannot log in over SSH as " + login + ": " + said)
                .causedBy(failure);
    }
}
