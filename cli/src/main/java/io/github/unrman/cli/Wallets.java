package io.github.unrman.cli;

import io.github.unrman.Wallet;
import io.github.unrman.cli.terminal.Printable;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Opens the wallets of a command, each once. */
final class Wallets {
    static final String WALLET = "--wallet";
    static final String PASSWORD_FILE = "--wallet-password-file";
    static final String VARIABLE = "UNRMAN_WALLET_PASSWORD";

    private Wallets() {}

    static List<Wallet> open(List<Path> paths, List<Path> passwordFiles) {
        if (paths.isEmpty() || (passwordFiles.size() > 1 && passwordFiles.size() != paths.size())) {
            throw Refusal.usage(
                    "give " + PASSWORD_FILE + " once for all of the " + WALLET + " options, or once for each");
        }
        Passwords passwords = new Passwords(PASSWORD_FILE, VARIABLE);
        List<Wallet> wallets = new ArrayList<>();
        for (Path path : paths) {
            Path file = passwordFiles.isEmpty() ? null : passwordFiles.get(wallets.size() % passwordFiles.size());
            wallets.add(Wallet.open(
                    path,
                    () -> passwords
                            .read(file, "Password of the wallet " + Printable.of(path.toString()))
                            .toCharArray()));
        }
        return wallets;
    }
}
