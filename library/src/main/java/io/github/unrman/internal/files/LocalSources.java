package io.github.unrman.internal.files;

import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The files that some files, folders and globs stand for, each once. */
public final class LocalSources implements AutoCloseable {
    private final ChannelPool channels = new ChannelPool();
    private final Map<Path, Source> byRealPath = new HashMap<>();

    /** Finds files, in an order that does not depend on how they were named. A name that stands for none is refused. */
    public List<Source> add(List<String> filesFoldersAndGlobs) {
        Map<Path, Source> found = new TreeMap<>();
        for (String text : filesFoldersAndGlobs) {
            for (Path file : FileSearch.find(text)) {
                add(file, found);
            }
        }
        return List.copyOf(found.values());
    }

    /** The source that this path leads to, by any link. */
    public @Nullable Source at(Path path) {
        try {
            return Files.exists(path) ? byRealPath.get(path.toRealPath()) : null;
        } catch (IOException e) {
            throw IoFailure.reading(path, e);
        }
    }

    Set<Path> paths() {
        return byRealPath.keySet();
    }

    @Override
    public void close() {
        channels.close();
    }

    private void add(Path file, Map<Path, Source> found) {
        try {
            Path real = file.toRealPath();
            BasicFileAttributes attributes = Files.readAttributes(real, BasicFileAttributes.class);
            long modified = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            String identity = real + " " + attributes.size() + " " + modified + " " + attributes.fileKey();
            found.put(
                    real,
                    byRealPath.computeIfAbsent(
                            real, key -> new LocalFile(file, attributes.size(), identity, channels)));
        } catch (IOException e) {
            throw IoFailure.reading(file, e);
        }
    }
}
