package io.github.unrman.rman;

import io.github.unrman.model.Source;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** A file on disk that counts the bytes read from it. */
final class FileSource implements Source {
    private final Path path;
    private final long size;
    private final AtomicLong bytesRead = new AtomicLong();

    FileSource(Path path) {
        this.path = path;
        size = path.toFile().length();
    }

    static List<Source> all(List<Path> paths) {
        return paths.stream().<Source>map(FileSource::new).toList();
    }

    static long bytesRead(List<Source> sources) {
        return sources.stream()
                .mapToLong(source -> ((FileSource) source).bytesRead.getAndSet(0))
                .sum();
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public String identity() {
        return path + ":" + size;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(position);
            file.readFully(into, offset, length);
            bytesRead.addAndGet(length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
