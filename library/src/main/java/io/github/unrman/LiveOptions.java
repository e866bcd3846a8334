package io.github.unrman;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to reach a running database. */
public final class LiveOptions {
    final OpenOptions work;
    List<Path> driverJars = List.of();

    @Nullable
    String user;

    @Nullable
    String password;

    public LiveOptions() {
        this(new OpenOptions());
    }

    /** Takes the threads, the progress and whether to overwrite from these. Their other settings choose among backups. */
    public LiveOptions(OpenOptions work) {
        this.work = work;
    }

    /** Who connects. Without this, the URL's wallet must tell. */
    public LiveOptions login(String user, String password) {
        this.user = user;
        this.password = password;
        return this;
    }

    /** Oracle's driver and the jars that it needs, unless they are on the class path. */
    public LiveOptions driverJars(List<Path> jars) {
        driverJars = List.copyOf(jars);
        return this;
    }
}
