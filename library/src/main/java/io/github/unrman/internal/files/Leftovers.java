package io.github.unrman.internal.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Temporary files and folders, which are removed if the program is stopped by a signal. */
final class Leftovers extends Thread {
    private static final String PREFIX = ".unrman-";
    private static final String SUFFIX = ".tmp";
    static final String GLOB = PREFIX + "*" + SUFFIX;
    private static final Set<Path> PATHS = ConcurrentHashMap.newKeySet();
    private static volatile boolean stopping;

    static {
        Runtime.getRuntime().addShutdownHook(new Leftovers());
    }

    private Leftovers() {
        super("unrman-cleanup");
    }

    static String newName() {
        return PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX;
    }

    /** Whether it is the journal or a half-written output of a running or killed job. */
    static boolean isTemporary(Path path) {
        return String.valueOf(path.getFileName()).startsWith(PREFIX);
    }

    static void add(Path path) {
        PATHS.add(path);
    }

    /** Workers run on during the removal, and must add nothing more. */
    static void checkNotStopping() throws IOException {
        if (stopping) {
            throw new IOException("the program is being stopped");
        }
    }

    static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
                for (Path child : children) {
                    delete(child);
                }
            }
        }
        Files.deleteIfExists(path);
        PATHS.remove(path);
    }

    @Override
    public void run() {
        stopping = true;
        for (Path path : PATHS) {
            try {
                delete(path);
            } catch (IOException expected) {
                // It stays under its temporary name, as after a kill.
            }
        }
    }
}
