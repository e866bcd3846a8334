package io.github.unrman.spark;

import io.github.unrman.Wallet;
import io.github.unrman.model.Refusal;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Where the wallets and their password are. Only these names travel, and each process reads the files itself. */
record WalletFiles(List<HadoopFile> wallets, @Nullable HadoopFile passwordFile) implements Serializable {
    private static final String VARIABLE = "UNRMAN_WALLET_PASSWORD";
    private static final int MAX_PASSWORD_BYTES = 4096;

    static WalletFiles find(List<String> paths, @Nullable String passwordPath, Configuration hadoop) {
        List<HadoopFile> wallets = paths.stream().map(path -> one(path, hadoop)).toList();
        try {
            return new WalletFiles(wallets, passwordPath == null ? null : one(passwordPath, hadoop));
        } catch (Refusal | IllegalArgumentException e) {
            // The message leaves the name out, in case it is the password itself.
            throw Refusal.usage("the option walletPasswordFile names no file that can be read");
        }
    }

    List<Wallet> open() {
        return wallets.stream()
                .map(file -> Wallet.of(file, () -> password().toCharArray()))
                .toList();
    }

    private String password() {
        String text = System.getenv().getOrDefault(VARIABLE, "");
        if (passwordFile != null) {
            byte[] bytes = new byte[(int) Math.min(passwordFile.size(), MAX_PASSWORD_BYTES)];
            passwordFile.read(0, bytes, 0, bytes.length);
            text = new String(bytes, StandardCharsets.UTF_8).replaceAll("(?s)^\uFEFF|[\r\n].*", "");
        }
        if (text.isEmpty()) {
            throw Refusal.usage("give its password as the first line of a walletPasswordFile, or in " + VARIABLE
                    + " on the driver and every executor");
        }
        return text;
    }

    private static HadoopFile one(String path, Configuration hadoop) {
        List<HadoopFile> found = HadoopFile.find(List.of(path.strip()), hadoop);
        if (found.size() != 1) {
            throw Refusal.usage(path + " stands for " + found.size() + " files; name one ewallet.p12 or cwallet.sso");
        }
        return found.get(0);
    }
}
