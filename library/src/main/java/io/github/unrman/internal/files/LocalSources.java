package io.github.unrman.internal.files;

import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The files that some files, folders and globs stand for, each once. */
public final class LocalSources implements AutoCloseable {
    private final ChannelPool channels = new ChannelPool();
    private final Map<Path, Source> byRealPath = new TreeMap<>();

    /** Finds the files, and refuses a name that stands for none. */
    public LocalSources(List<String> filesFoldersAndGlobs) {
        for (String text : filesFoldersAndGlobs) {
            for (Path file : FileSearch.find(text)) {
                add(file);
            }
        }
    }

    /** In an order that does not depend on how they were named. */
    public List<Source> sources() {
        return List.copyOf(byRealPath.values());
    }

    /** The source that this path leads to, by any link. */
    public @Nullable Source at(Path path) {
        try {
            return Files.exists(path) ? byRealPath.get(path.toRealPath()) : null;
        } catch (IOException e) {
            throw IoFailure.reading(path, e);
        }
    }

    @Override
    public void close() {
        channels.close();
    }

    private void add(Path file) {
        try {
            Path real = file.toRealPath();
            BasicFileAttributes attributes = Files.readAttributes(real, BasicFileAttributes.class);
            long modified = attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
            String identity = real + " " + attributes.size() + " " + modified + " " + attributes.fileKey();
            byRealPath.putIfAbsent(real, new LocalFile(file, attributes.size(), identity, channels));
        } catch (IOException e) {
            throw IoFailure.reading(file, e);
        }
    }
}
