package io.github.unrman;

import io.github.unrman.decoder.tde.MasterKeys;
import io.github.unrman.internal.files.WalletPlace;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.wallet.WalletFile;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * The master keys of Transparent Data Encryption in an {@code ewallet.p12} or {@code cwallet.sso}, for {@link
 * OpenOptions#wallets}. They stay in this object, which cannot be serialized. The password is not kept.
 */
public final class Wallet {
    final MasterKeys keys;

    private Wallet(MasterKeys keys) {
        this.keys = keys;
    }

    /**
     * Reads a local wallet. Of a folder it takes the {@code cwallet.sso} if that can be read, and else the {@code
     * ewallet.p12}.
     *
     * @param password asked only for an {@code ewallet.p12}
     * @throws Refusal if the password is wrong or the file is no wallet
     */
    public static Wallet open(Path path, Supplier<char[]> password) {
        return WalletPlace.read(path, file -> of(file, password));
    }

    /** As {@link #open}, for a file that is kept anywhere. */
    public static Wallet of(Source file, Supplier<char[]> password) {
        try {
            return new Wallet(MasterKeys.among(WalletFile.secrets(file, password)));
        } catch (Refusal e) {
            throw e.about("the wallet " + file.name());
        }
    }

    /** The ids of its master keys, in hex. They are not secret. */
    public List<String> masterKeyIds() {
        return keys.ids();
    }
}
