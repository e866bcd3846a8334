package io.github.unrman.internal.files;

import io.github.unrman.decoder.lob.LobSink;
import io.github.unrman.model.Parallel;
import io.github.unrman.model.Refusal;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The files of one table's LOBs. They are written into a temporary folder inside theirs, and moved up when all is well. */
public final class LobFolder implements LobSink {
    private static final long serialVersionUID = 1L;

    /** A disk takes many syncs at once in about the time of one. */
    private static final int SYNC_THREADS = 16;

    private final String folder;
    private final String temporary = Leftovers.newName();

    public LobFolder(Path folder) {
        this.folder = folder.toString();
    }

    @Override
    public OutputStream create(String path) throws IOException {
        Leftovers.checkNotStopping();
        Path file = staging().resolve(path);
        Path parent = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        return new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), 32 << 10);
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(staging().resolve(path));
    }

    /**
     * Runs a job that writes LOBs, and keeps them only if it returns.
     *
     * @param overwrite whether the folder may hold files already; those of other names are kept
     */
    public <R> R fill(boolean overwrite, Supplier<R> job) {
        begin(overwrite);
        try {
            R result = job.get();
            keep();
            return result;
        } finally {
            discard();
        }
    }

    /** The first step of {@link #fill}, for a job that is not one call. */
    public void begin(boolean overwrite) {
        Path target = Path.of(folder);
        if (Files.exists(target) && !(Files.isDirectory(target) && (overwrite || Folders.isEmptyOrAbsent(target)))) {
            throw Refusal.usage(target + " is not an empty folder; choose another for the LOBs, or add --overwrite");
        }
        Leftovers.add(staging());
        Folders.create(target);
        Folders.create(staging());
    }

    public void keep() {
        try {
            sync(staging());
            moveContent(staging(), Path.of(folder));
        } catch (IOException e) {
            throw IoFailure.writing(folder, e);
        }
    }

    /** Removes what was not kept. */
    public void discard() {
        try {
            Leftovers.delete(staging());
        } catch (IOException e) {
            throw IoFailure.writing(folder, e);
        }
    }

    private Path staging() {
        return Path.of(folder, temporary);
    }

    private static void sync(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path child : children(folder)) {
            if (Files.isDirectory(child)) {
                sync(child);
            } else {
                files.add(child);
            }
        }
        Parallel.map(files, SYNC_THREADS, LobFolder::syncFile);
    }

    private static Path syncFile(Path file) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
            return file;
        } catch (IOException e) {
            throw IoFailure.writing(file, e);
        }
    }

    private static void moveContent(Path from, Path to) throws IOException {
        for (Path child : children(from)) {
            Path place = to.resolve(child.getFileName());
            if (Files.isDirectory(child) && Files.isDirectory(place)) {
                moveContent(child, place);
            } else {
                Files.move(child, place, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }
}
