package io.github.unrman.s3;

import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The keys below a folder that only this job writes to. They save a batch a dozen requests for each table. */
final class KnownKeys {
    private static final int MAX_KEYS = 100_000;

    private final NavigableSet<String> keys = new TreeSet<>();
    private @Nullable Location folder;

    synchronized void learn(Requests requests, Location listed) {
        forget();
        requests.list(listed, each -> keys.add(each.location().key()) && keys.size() < MAX_KEYS);
        folder = keys.size() < MAX_KEYS ? listed : null;
    }

    synchronized void forget() {
        keys.clear();
        folder = null;
    }

    /** Whether this is an object or holds one, if that is known. */
    synchronized Optional<Boolean> exists(Location location) {
        if (folder == null || !folder.holds(location)) {
            return Optional.empty();
        }
        String next = keys.ceiling(location.prefix());
        return Optional.of(keys.contains(location.key()) || (next != null && next.startsWith(location.prefix())));
    }

    synchronized void note(Location location, boolean exists) {
        if (folder != null && folder.holds(location)) {
            if (exists) {
                keys.add(location.key());
            } else {
                keys.remove(location.key());
            }
        }
    }
}
