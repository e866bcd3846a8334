package io.github.unrman;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** A file in memory that counts its reads, and can fail one. */
final class WatchedSource implements Source {
    private final String name;
    private final byte[] bytes;
    private final AtomicLong bytesRead = new AtomicLong();
    private final AtomicLong reads = new AtomicLong();
    private long failingRead = -1;

    WatchedSource(Path file) throws IOException {
        this(file.toString(), Files.readAllBytes(file));
    }

    WatchedSource(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    WatchedSource failingAtRead(long number) {
        failingRead = number;
        return this;
    }

    long bytesRead() {
        return bytesRead.get();
    }

    long reads() {
        return reads.get();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long size() {
        return bytes.length;
    }

    @Override
    public String identity() {
        return name;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        if (reads.getAndIncrement() == failingRead) {
            throw Refusal.environment("cannot read " + name + ": Input/output error", null);
        }
        System.arraycopy(bytes, Math.toIntExact(position), into, offset, length);
        bytesRead.addAndGet(length);
    }
}
