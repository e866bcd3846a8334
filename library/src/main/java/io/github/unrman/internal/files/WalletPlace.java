package io.github.unrman.internal.files;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A wallet's file, or the folder that Oracle keeps its two forms in. */
public final class WalletPlace {
    private WalletPlace() {}

    public static <T> T read(Path path, Function<Source, T> reader) {
        if (!Files.isDirectory(path)) {
            if (!Files.isRegularFile(path)) {
                throw Refusal.usage("the wallet " + path + " does not exist");
            }
            try (LocalSources files = new LocalSources()) {
                return reader.apply(files.add(List.of(path.toString())).get(0));
            }
        }
        Path autoLogin = path.resolve("cwallet.sso");
        Path locked = path.resolve("ewallet.p12");
        if (!Files.isRegularFile(autoLogin) && !Files.isRegularFile(locked)) {
            throw Refusal.usage("the folder " + path + " holds no cwallet.sso or ewallet.p12");
        }
        try {
            return read(autoLogin, reader);
        } catch (Refusal e) {
            if (!Files.isRegularFile(locked)) {
                throw e;
            }
            return read(locked, reader);
        }
    }
}
