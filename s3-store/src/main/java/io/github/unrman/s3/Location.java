package io.github.unrman.s3;

import io.github.unrman.model.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An object, or the folder of the objects whose keys start with this one and a slash. */
record Location(String bucket, String key) {
    private static final Pattern URL = Pattern.compile("(?is)s3://?([\\w.-]+)(?:/(.*))?");
    private static final String TEMPORARY = ".unrman-";

    /** Keys are not escaped, as for the AWS command line. */
    static Location parse(String name) {
        Matcher url = URL.matcher(name);
        if (!url.matches()) {
            // The name is not repeated, since it may hold a key before an @.
            throw Refusal.usage("a name that starts with s3: names no bucket; write s3://BUCKET/PREFIX");
        }
        return new Location(url.group(1), url.group(2) == null ? "" : url.group(2));
    }

    /** Names of outputs are put together as paths are, so they are read as paths. */
    static Location ofOutput(String name) {
        Location typed = parse(name);
        Deque<String> parts = new ArrayDeque<>();
        for (String part : typed.key.split("/", -1)) {
            if (part.equals("..")) {
                parts.pollLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return typed.at(String.join("/", parts));
    }

    Location at(String otherKey) {
        return new Location(bucket, otherKey);
    }

    /** What the keys in this folder start with. */
    String prefix() {
        return key.isEmpty() || key.endsWith("/") ? key : key + "/";
    }

    Location child(String path) {
        return at(prefix() + path);
    }

    Location parent() {
        return at(key.substring(0, Math.max(0, key.lastIndexOf('/'))));
    }

    boolean holds(Location other) {
        return bucket.equals(other.bucket) && other.key.startsWith(prefix());
    }

    /** A new name in this folder that neither unrman nor a query engine reads. */
    Location temporary() {
        return child(TEMPORARY + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    /** Whether it is a file of its own: not a console's mark for a folder, a journal, or an output without its name. */
    boolean isFile() {
        return !key.endsWith("/") && !("/" + key).contains("/" + TEMPORARY);
    }

    @Override
    public String toString() {
        return "s3://" + bucket + (key.isEmpty() ? "" : "/" + key);
    }
}
