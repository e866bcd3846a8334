package io.github.unrman;

import io.github.unrman.internal.options.CheckReturnValue;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import java.nio.file.Path;
import java.util.List;

/** How to reach a running database. It is immutable: each method gives new options. */
@CheckReturnValue
public final class LiveOptions {
    static final Option<List<Path>> DRIVER_JARS = Option.incidental("driverJars", List.of());

    final Options options;

    public LiveOptions() {
        this(Options.NONE);
    }

    /** Takes the threads, the progress and whether to overwrite from these. Their other settings choose among backups. */
    public LiveOptions(OpenOptions work) {
        this(work.options);
    }

    private LiveOptions(Options options) {
        this.options = options;
    }

    /** Who connects. Without this, the URL's wallet must tell. */
    public LiveOptions login(String user, String password) {
        return new LiveOptions(options.with(Option.LOGIN, List.of(user, password)));
    }

    /** Oracle's driver and the jars that it needs, unless they are on the class path. */
    public LiveOptions driverJars(List<Path> jars) {
        return new LiveOptions(options.with(DRIVER_JARS, List.copyOf(jars)));
    }
}
