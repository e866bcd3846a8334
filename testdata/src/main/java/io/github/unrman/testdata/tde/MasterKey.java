package io.github.unrman.testdata.tde;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import oracle.security.pki.OracleSecretStore;
import oracle.security.pki.OracleSecretStoreException;
import oracle.security.pki.OracleWallet;

/** A throwaway master key. */
public record MasterKey(byte[] id, byte[] key, byte[] iv, ByteOrder order) {
    public static final String PASSWORD = "Throwaway-W4llet";

    public static MasterKey of(long seed) {
        return new MasterKey(
                Ciphers.noise(seed, "id", 16),
                Ciphers.noise(seed, "master", 32),
                Ciphers.noise(seed, "iv", 16),
                seed % 3 == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    }

    /** Another key that claims this one's id. */
    public MasterKey impostor() {
        return new MasterKey(id, Ciphers.noise(key[0], "impostor", 32), iv, order);
    }

    public String hexId() {
        return HexFormat.of().withUpperCase().formatHex(id);
    }

    public String base64Id() {
        return Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(39).put((byte) 1).put(id).array());
    }

    /** The name and value of its entry in a wallet. */
    public Map.Entry<String, String> entry() {
        ByteBuffer value = ByteBuffer.allocate(67).order(order).put((byte) 0).putShort((short) 67);
        value.put((byte) 1).putShort((short) 32).put(key);
        value.put((byte) 3).putShort((short) 16).put(iv);
        value.put((byte) 5).putShort((short) 7).put(new byte[] {120, 126, 1, 1, 1, 1, 1});
        return Map.entry(
                "ORACLE.SECURITY.DB.ENCRYPTION." + base64Id(),
                Base64.getEncoder().encodeToString(value.array()));
    }

    /** Whole AES blocks under this key. */
    public byte[] wrap(byte[] plain, boolean withIv) {
        return Ciphers.encrypt(4, "CBC/NoPadding", key, withIv ? iv : new byte[16], plain);
    }

    /** Writes an ewallet.p12 under {@link #PASSWORD} and its cwallet.sso, and gives their folder. */
    public static Path wallet(Path folder, MasterKey... keys) {
        Map<String, String> secrets = new LinkedHashMap<>();
        for (MasterKey key : keys) {
            secrets.put(key.entry().getKey(), key.entry().getValue());
            secrets.put("ORACLE.SECURITY.DB.ENCRYPTION.MASTERKEY", key.base64Id());
            secrets.put("ORACLE.SECURITY.KM.ENCRYPTION." + key.base64Id(), "bookkeeping");
        }
        return wallet(folder, PASSWORD, secrets);
    }

    /** The p12 or sso that {@code wallet(folder, of(0))} wrote with oraclepki 19.21, which protects it with 3DES. */
    public static byte[] walletOf19(String extension) {
        try (InputStream in =
                Objects.requireNonNull(MasterKey.class.getResourceAsStream("oraclepki-19." + extension))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same with any password and entries. */
    public static Path wallet(Path folder, String password, Map<String, String> secrets) {
        try {
            OracleWallet wallet = new OracleWallet();
            wallet.create(password.toCharArray());
            OracleSecretStore store = wallet.getSecretStore();
            for (Map.Entry<String, String> secret : secrets.entrySet()) {
                store.setSecret(secret.getKey(), secret.getValue().toCharArray());
            }
            wallet.setSecretStore(store);
            wallet.saveAs(Files.createDirectories(folder).toString());
            wallet.createSSO();
            wallet.saveSSO();
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (OracleSecretStoreException e) {
            throw new IllegalStateException(e);
        } finally {
            // It puts itself before the JDK's providers, where it breaks TLS for later tests and would do our reading.
            Security.removeProvider("OraclePKI");
        }
    }
}
