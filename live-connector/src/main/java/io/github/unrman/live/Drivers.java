package io.github.unrman.live;

import io.github.unrman.model.Refusal;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the driver that the user supplies. */
public final class Drivers {
    private Drivers() {}

    /** The driver for a URL, from the class path or else these jars. Their loader lives as long as the driver. */
    public static Driver find(String url, List<Path> jars) {
        ClassLoader ours = Drivers.class.getClassLoader();
        ClassLoader loader = jars.isEmpty()
                ? ours
                : new URLClassLoader(jars.stream().map(Drivers::locate).toArray(URL[]::new), ours);
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(url.strip())) {
                    return driver;
                }
            }
        } catch (SQLException | ServiceConfigurationError | LinkageError e) {
            throw Refusal.environment("cannot load the JDBC driver: " + e, e);
        }
        throw Refusal.usage(
                "no JDBC driver takes this URL. Oracle's is not part of unrman: download ojdbc17.jar from Oracle, and name it with --driver");
    }

    private static URL locate(Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw Refusal.usage("the driver " + jar + " is not a file");
        }
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException("every file has a URL", e);
        }
    }
}
