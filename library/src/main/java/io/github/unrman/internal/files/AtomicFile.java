package io.github.unrman.internal.files;

import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;

/** An output that is written under a temporary name, and gets its own name only when it is whole and on disk. */
public final class AtomicFile implements AutoCloseable {
    private final Path name;
    private final Path target;
    private final Path temporary;
    private final boolean overwrite;
    private final FileChannel channel;
    private final SyncingStream stream;

    AtomicFile(Path name, boolean overwrite) {
        this.name = name;
        this.overwrite = overwrite;
        try {
            target = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
            temporary = target.resolveSibling(Leftovers.newName());
            Leftovers.add(temporary);
            channel = FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            stream = new SyncingStream(channel);
            keepPermissions();
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    static void check(Path name, boolean overwrite) {
        if (Files.isDirectory(name)) {
            throw Refusal.usage(name + " is a folder; name the file to write");
        }
        if (Files.exists(name) && !Files.isRegularFile(name)) {
            throw Refusal.usage(name + " is a pipe or a device; name a file to write");
        }
        if (Files.exists(name) && !overwrite) {
            throw taken(name);
        }
        Path folder = name.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw Refusal.environment("cannot write " + name + ": there is no folder " + folder, null);
        }
    }

    /** Writes by position, from any thread. */
    public void write(long position, ByteBuffer bytes) {
        try {
            for (long at = position; bytes.hasRemaining(); ) {
                at += channel.write(bytes, at);
            }
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    /** For writing in order. It has no buffer. */
    public OutputStream stream() {
        return stream;
    }

    /** Gives the file its name, and returns its size. */
    public long commit() {
        return commitAs(name);
    }

    /** Gives the file this name, which is its own or another in the same folder. */
    public long commitAs(Path chosen) {
        Path target = chosen.equals(name) ? this.target : chosen;
        try {
            long size = channel.size();
            stream.close();
            if (overwrite) {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } else {
                Files.move(temporary, target);
            }
            return size;
        } catch (FileAlreadyExistsException e) {
            throw taken(chosen);
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    /** Removes what was written, unless it was committed. */
    @Override
    public void close() {
        try (channel) {
            Leftovers.delete(temporary);
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    /** Replacing a private file must not make its new content public. */
    private void keepPermissions() throws IOException {
        PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
            Files.setPosixFilePermissions(temporary, old.readAttributes().permissions());
        }
    }

    private static Refusal taken(Path name) {
        return Refusal.usage(name + " exists; choose another name, or add --overwrite");
    }
}
