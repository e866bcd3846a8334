package io.github.unrman.wallet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.tde.MasterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import javax.security.auth.x500.X500Principal;
import oracle.security.pki.OracleWallet;
import org.bouncycastle.asn1.pkcs.MacData;
import org.bouncycastle.asn1.pkcs.Pfx;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wallets that Oracle's own library writes. */
class WalletFileTest {
    private static final Supplier<char[]> PASSWORD = MasterKey.PASSWORD::toCharArray;

    @TempDir
    Path folder;

    private static char[] notAsked() {
        throw new AssertionError("a password was asked for");
    }

    private byte[] file(String name) throws IOException {
        return Files.readAllBytes(folder.resolve(name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Simple123", " with blanks 1 ", "Pässwörd-密码-1"})
    void bothFormsGiveEveryEntry(String password) throws IOException {
        Random random = new Random(password.hashCode());
        Map<String, String> secrets = new HashMap<>();
        for (int i = 0; i < 40; i++) {
            byte[] value = new byte[1 + random.nextInt(300)];
            random.nextBytes(value);
            secrets.put("ORACLE.SECURITY.ENTRY." + i, Base64.getEncoder().encodeToString(value));
        }
        MasterKey.wallet(folder, password, secrets);

        assertThat(WalletFile.secrets(file("ewallet.p12"), password::toCharArray))
                .isEqualTo(secrets);
        assertThat(WalletFile.secrets(file("cwallet.sso"), WalletFileTest::notAsked))
                .isEqualTo(secrets);
    }

    @Test
    void theTripleDesOfOlderReleasesIsRead() {
        assertThat(WalletFile.secrets(MasterKey.walletOf19("p12"), PASSWORD))
                .contains(MasterKey.of(0).entry())
                .hasSize(3)
                .isEqualTo(WalletFile.secrets(MasterKey.walletOf19("sso"), WalletFileTest::notAsked));
    }

    @Test
    void certificatesArePassedOverAndALocalWalletIsRefused() throws IOException {
        MasterKey.wallet(folder, MasterKey.PASSWORD, Map.of("A", "b"));
        OracleWallet wallet = new OracleWallet();
        wallet.open(folder.toString(), PASSWORD.get());
        wallet.createSelfSigned(new X500Principal("CN=test"), 2048, 1);
        wallet.save();
        wallet.createSSO();
        wallet.saveLSSO();

        assertThat(WalletFile.secrets(file("ewallet.p12"), PASSWORD)).isEqualTo(Map.of("A", "b"));
        assertThatThrownBy(() -> WalletFile.secrets(file("cwallet.sso"), WalletFileTest::notAsked))
                .hasMessageContainingAll("local auto-login", "ewallet.p12");
    }

    @Test
    void aWrongPasswordIsToldFromAFileThatIsNoWallet() {
        byte[] wallet = MasterKey.walletOf19("p12");

        assertThatThrownBy(() -> WalletFile.secrets(wallet, "Another-1"::toCharArray))
                .hasMessageContaining("password is wrong");
        assertThatThrownBy(() -> WalletFile.secrets(Arrays.copyOf(wallet, 300), WalletFileTest::notAsked))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> WalletFile.secrets(new byte[0], WalletFileTest::notAsked))
                .hasMessageContaining("neither");
    }

    @Test
    void roundsAndNestingAreLimited() throws IOException {
        Pfx real = Pfx.getInstance(MasterKey.walletOf19("p12"));
        MacData mac = real.getMacData();
        byte[] slow = new Pfx(real.getAuthSafe(), new MacData(mac.getMac(), mac.getSalt(), Pkcs12.MAX_ROUNDS + 1))
                .getEncoded();
        byte[] deep = new byte[1 << 20];
        for (int at = 0; at < deep.length; at += 2) {
            deep[at] = 0x30;
            deep[at + 1] = (byte) 0x80;
        }

        assertThat(catchThrowableOfType(Refusal.class, () -> WalletFile.secrets(slow, PASSWORD))
                        .reason())
                .isEqualTo(Reason.LIMIT_EXCEEDED);
        assertThatThrownBy(() -> WalletFile.secrets(deep, WalletFileTest::notAsked))
                .hasMessageContaining("damaged");
    }
}
