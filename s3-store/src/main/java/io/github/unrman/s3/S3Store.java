package io.github.unrman.s3;

import io.github.unrman.internal.files.ObjectStore;
import io.github.unrman.internal.files.Places;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One job's connection to S3, with what its sources and outputs share. */
public final class S3Store implements ObjectStore {
    /** How many requests are sent at once where each is small. */
    static final int REQUESTS_AT_ONCE = 16;

    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

    final Map<Location, Source> sources = new ConcurrentHashMap<>();
    final KnownKeys known = new KnownKeys();
    final Unfinished unfinished = new Unfinished();

    /** They are as many as the pages that are fetched ahead and the parts that are sent, and both have limits. */
    final ExecutorService threads = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "unrman-s3");
        thread.setDaemon(true);
        return thread;
    });

    private @Nullable Requests requests;
    private @Nullable PageCache cache;

    @Override
    public List<Source> find(String text) {
        Location location = Location.parse(text);
        List<StoredObject> found = named(location);
        Matcher wildcard = WILDCARD.matcher(location.key());
        if (found.isEmpty() && wildcard.find()) {
            found = matching(
                    location,
                    location.at(location.key().substring(0, wildcard.start())).parent());
        }
        if (found.isEmpty()) {
            throw Refusal.of(Reason.NOT_FOUND, location + ": no such object, nor any below it");
        }
        return found.stream()
                .map(object -> sources.computeIfAbsent(object.location(), key -> source(object)))
                .toList();
    }

    @Override
    public Destination destination(boolean overwrite) {
        return new BucketDestination(this, overwrite);
    }

    @Override
    public synchronized void close() {
        unfinished.close();
        threads.shutdownNow();
        if (requests != null) {
            requests.close();
        }
    }

    /** It is not made with the store, since a service's loader would hide the refusal. */
    synchronized Requests requests() {
        if (requests == null) {
            requests = new Requests();
        }
        return requests;
    }

    synchronized Source source(StoredObject object) {
        if (cache == null) {
            cache = new PageCache(requests(), threads, Runtime.getRuntime().maxMemory() / 8);
        }
        return new ObjectSource(object, cache);
    }

    private List<StoredObject> named(Location location) {
        List<StoredObject> found = new ArrayList<>();
        Refusal denied = null;
        try {
            requests().list(location, each -> !each.location().isFile() || found.add(each));
        } catch (Refusal e) {
            // One may be allowed to read an object and not to list.
            if (Requests.status(e) != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            denied = e;
        }
        if (!found.isEmpty()) {
            return found;
        }
        try {
            StoredObject object = location.isFile() ? requests().find(location) : null;
            if (object != null) {
                return List.of(object);
            }
        } catch (Refusal e) {
            throw denied == null ? e : denied;
        }
        if (denied != null) {
            throw denied;
        }
        return found;
    }

    private List<StoredObject> matching(Location glob, Location folder) {
        List<StoredObject> found = new ArrayList<>();
        try {
            Predicate<String> fits = Places.glob(glob.key());
            requests()
                    .list(
                            folder,
                            each -> !each.location().isFile()
                                    || !fits.test(each.location().key())
                                    || found.add(each));
        } catch (IllegalArgumentException e) {
            throw Refusal.usage("'" + glob + "' is neither a prefix nor a glob").causedBy(e);
        }
        return found;
    }
}
