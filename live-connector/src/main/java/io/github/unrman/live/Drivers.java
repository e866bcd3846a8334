package io.github.unrman.live;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the driver that the user supplies. */
public final class Drivers {
    private Drivers() {}

    /** The driver for a URL, from the class path or else these jars. Their loader lives as long as the driver. */
    public static Driver find(String url, List<Path> jars) {
        ClassLoader ours = Drivers.class.getClassLoader();
        ClassLoader loader = jars.isEmpty()
                ? ours
                : new URLClassLoader(jars.stream().map(Drivers::urlOf).toArray(URL[]::new), ours);
        try {
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(url.strip())) {
                    return driver;
                }
            }
        } catch (SQLException | ServiceConfigurationError | LinkageError e) {
            throw Refusal.of(Reason.LIBRARY_UNAVAILABLE, "cannot load the JDBC driver: " + e)
                    .causedBy(e);
        }
        throw Refusal.usage(
                "no JDBC driver takes this URL, and none is part of unrman",
                Remedy.use(Setting.DRIVER, "to name its jar, such as Oracle's ojdbc17.jar"));
    }

    /** Refuses a jar that is not there, which a class loader would pass over. */
    public static URI locate(Path jar, String role) {
        if (!Files.isRegularFile(jar)) {
            throw Refusal.of(Reason.NOT_FOUND, role + " " + jar + " is not a file");
        }
        return jar.toUri();
    }

    /** Calls a public method of a driver, whose classes ours cannot see. It fails as a call through JDBC would. */
    public static @Nullable Object call(Method method, Object target, Object... arguments) throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("the method is public", e);
        }
    }

    private static URL urlOf(Path jar) {
        try {
            return locate(jar, "the driver").toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException("every file has a URL", e);
        }
    }
}
