package io.github.unrman.internal.files;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.OrderedWork;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The files of one table's LOBs. They are written into a temporary folder inside theirs, and moved up when all is well. */
final class LobFolder implements Destination.LobFiles {
    private static final long serialVersionUID = 1L;

    /** A disk takes many syncs at once in about the time of one. */
    private static final int SYNC_THREADS = 16;

    private final String folder;
    private final boolean overwrite;
    private final Privacy privacy;
    private final String temporary = Leftovers.newName();

    /** With {@code overwrite} the folder may hold files already; those of other names are kept. */
    LobFolder(String folder, boolean overwrite, Privacy privacy) {
        this.folder = folder;
        this.overwrite = overwrite;
        this.privacy = privacy;
    }

    static void check(Path folder, boolean overwrite) {
        if (Files.exists(folder)
                && !(Files.isDirectory(folder)
                        && (overwrite || Folders.children(folder).isEmpty()))) {
            throw Destination.lobFolderTaken(folder.toString());
        }
    }

    @Override
    public OutputStream create(String path) throws IOException {
        Leftovers.checkNotStopping();
        Path file = staging().resolve(path);
        Path parent = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(parent)) {
            Files.createDirectories(parent);
        }
        return new BufferedOutputStream(Channels.newOutputStream(privacy.create(file)), 32 << 10);
    }

    @Override
    public void delete(String path) throws IOException {
        Files.deleteIfExists(staging().resolve(path));
    }

    @Override
    public void begin() {
        check(Path.of(folder), overwrite);
        Leftovers.add(staging());
        Folders.create(staging());
    }

    @Override
    public void commit() {
        IoFailure.write(folder, () -> {
            sync(staging());
            moveContent(staging(), Path.of(folder));
        });
    }

    @Override
    public void abort() {
        IoFailure.write(folder, () -> Leftovers.delete(staging()));
    }

    private Path staging() {
        return Path.of(folder, temporary);
    }

    private static void sync(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path child : Folders.children(folder)) {
            if (Files.isDirectory(child)) {
                sync(child);
            } else {
                files.add(child);
            }
        }
        OrderedWork.map(files, SYNC_THREADS, LobFolder::syncFile);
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
        for (Path child : Folders.children(from)) {
            Path place = to.resolve(child.getFileName());
            if (Files.isDirectory(child) && Files.isDirectory(place)) {
                moveContent(child, place);
            } else {
                Files.move(child, place, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }
}
