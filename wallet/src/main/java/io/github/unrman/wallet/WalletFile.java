package io.github.unrman.wallet;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** An ewallet.p12, or a cwallet.sso, which is the same behind its own password. Source: wallets that oraclepki wrote. */
public final class WalletFile {
    public static final int MAX_BYTES = 16 << 20;

    private static final int SEQUENCE = 0x30;
    private static final int SSO_MAGIC = 0xA1F84E;
    private static final int SSO_LOCAL = 0x38;
    private static final int SSO_VERSION = 6;
    private static final int SSO_FORM = 12;
    private static final int SSO_AES_FORM = 6;
    private static final int SSO_KEY = 13;
    private static final int SSO_PASSWORD = 29;
    private static final int SSO_CONTENT = 45;
    private static final byte[] SSO_IV = HexFormat.of().parseHex("c034d8311c02cef851f0144b81ed4bf2");
    private static final Remedy USE_P12 = Remedy.other("Give its ewallet.p12 and the password");

    private WalletFile() {}

    /**
     * The entries of its secret store, by name.
     *
     * @param password asked only if the file needs one
     */
    public static Map<String, String> secrets(Source file, Supplier<char[]> password) {
        if (file.size() > MAX_BYTES) {
            throw Refusal.of(Reason.LIMIT_EXCEEDED, "it is no wallet, as it is larger than 16 MiB");
        }
        byte[] bytes = new byte[(int) file.size()];
        file.read(0, bytes, 0, bytes.length);
        return secrets(bytes, password);
    }

    static Map<String, String> secrets(byte[] file, Supplier<char[]> password) {
        try {
            if (file.length > SSO_CONTENT && ByteBuffer.wrap(file).getInt() >>> 8 == SSO_MAGIC) {
                return autoLogin(file);
            }
            if (file.length == 0 || file[0] != SEQUENCE) {
                throw Refusal.of(Reason.UNSUPPORTED, "it is neither an ewallet.p12 nor a cwallet.sso");
            }
            Pkcs12 content = new Pkcs12(file);
            return content.secrets(
                    password.get(), Refusal.of(Reason.ENCRYPTED, "the password is wrong, or the file was changed"));
        } catch (Refusal e) {
            throw e;
        } catch (IOException | GeneralSecurityException | RuntimeException e) {
            // Bouncy Castle throws many kinds. None is kept as the cause, since its message may quote what it read.
            throw Refusal.of(Reason.DAMAGED, "it is damaged, or is no wallet");
        }
    }

    private static Map<String, String> autoLogin(byte[] file) throws IOException, GeneralSecurityException {
        if (file[3] == SSO_LOCAL) {
            throw Refusal.of(
                    Reason.UNSUPPORTED,
                    "it is a local auto-login wallet, which is bound to its host and user",
                    USE_P12);
        }
        if (ByteBuffer.wrap(file).getInt(4) != SSO_VERSION || file[SSO_FORM] != SSO_AES_FORM) {
            throw Refusal.of(Reason.UNSUPPORTED, "it is an auto-login wallet of a form that is not known", USE_P12);
        }
        Cipher aes = Cipher.getInstance("AES/CBC/NoPadding");
        aes.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(file, SSO_KEY, SSO_PASSWORD - SSO_KEY, "AES"),
                new IvParameterSpec(SSO_IV));
        byte[] password = aes.doFinal(file, SSO_PASSWORD, SSO_CONTENT - SSO_PASSWORD);
        return new Pkcs12(Arrays.copyOfRange(file, SSO_CONTENT, file.length))
                .secrets(
                        new String(password, StandardCharsets.ISO_8859_1).toCharArray(),
                        Refusal.of(Reason.DAMAGED, "it is damaged", USE_P12));
    }
}
