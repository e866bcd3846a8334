package io.github.unrman.internal.files;

import io.github.unrman.rman.FolderIndexStore;
import io.github.unrman.rman.IndexStore;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where indexes of pieces are kept between runs. */
public final class CacheFolder {
    private CacheFolder() {}

    public static IndexStore at(@Nullable Path folder) {
        return folder == null ? IndexStore.NONE : new FolderIndexStore(folder);
    }

    /** The XDG rules pass over a value that is not an absolute path, and Java's home is "?" for an unknown user. */
    public static IndexStore byDefault() {
        Map<String, String> environment = System.getenv();
        Path base = Path.of(environment.getOrDefault("XDG_CACHE_HOME", ""));
        if (!base.isAbsolute()) {
            base = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".cache");
        }
        return at(base.isAbsolute() ? base.resolve("unrman") : null);
    }
}
