package io.github.unrman.internal.files;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Source;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns names as users type them into sources and a destination, whether they are local or in an object store. */
public final class Places implements AutoCloseable {
    private static final String SCHEME = "s3:/";

    private final LocalSources files = new LocalSources();
    private @Nullable ObjectStore store;

    /** A path keeps only one of a URL's two slashes, so one will do. */
    public static boolean isObject(String name) {
        return name.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
    }

    /** A path as it was typed. */
    public static String text(Path path) {
        String text = path.toString();
        return isObject(text) ? SCHEME + "/" + text.substring(SCHEME.length()) : text;
    }

    /** Whether a name, or a folder that it lies in, fits a glob as it would in a local source. */
    public static Predicate<String> glob(String glob) {
        var matcher = FileSystems.getDefault()
                .getPathMatcher("glob:" + glob.replaceAll("/+$", "").replace("**/", "{**/,}") + "{,/**}");
        return name -> matcher.matches(Path.of(name));
    }

    /** Finds each file once, in an order that does not depend on how they were named. */
    public List<Source> add(List<String> names) {
        List<Source> found = new ArrayList<>(
                files.add(names.stream().filter(name -> !isObject(name)).toList()));
        Map<String, Source> objects = new TreeMap<>();
        for (String name : names) {
            if (isObject(name)) {
                store().find(name).forEach(object -> objects.put(object.name(), object));
            }
        }
        found.addAll(objects.values());
        return List.copyOf(found);
    }

    /** It takes both kinds of name, and never replaces a source that was found here. */
    public Destination destination(boolean overwrite) {
        return new AnyDestination(new LocalDestination(files, overwrite), () -> store().destination(overwrite));
    }

    @Override
    public synchronized void close() {
        try (files) {
            if (store != null) {
                store.close();
            }
        }
    }

    private synchronized ObjectStore store() {
        if (store == null) {
            store = ServiceLoader.load(ObjectStore.class, Places.class.getClassLoader())
                    .findFirst()
                    .orElseThrow(() -> Refusal.of(
                            Reason.LIBRARY_UNAVAILABLE,
                            "s3:// needs the module unrman-s3-store",
                            Remedy.other("Put it on the class path")));
        }
        return store;
    }
}
