package io.github.unrman.internal.files;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** An output that is written under a temporary name, and gets its own name only when it is whole and on disk. */
public final class AtomicFile implements Destination.PendingFile {
    private final Path name;
    private final Path target;
    private final Path temporary;
    private final boolean overwrite;
    private final FileChannel channel;
    private final SyncingStream stream;

    AtomicFile(Path name, boolean overwrite, Privacy privacy) {
        this.name = name;
        this.overwrite = overwrite;
        try {
            target = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
            temporary = target.resolveSibling(Leftovers.newName());
            Leftovers.add(temporary);
            channel = privacy.create(temporary);
            stream = new SyncingStream(temporary, channel);
            privacy.inherit(target, temporary);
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
            throw Destination.taken(name.toString());
        }
        Path folder = name.toAbsolutePath().getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            throw Refusal.environment("cannot write " + name + ": there is no folder " + folder, null);
        }
    }

    @Override
    public void write(long position, ByteBuffer bytes) {
        IoFailure.write(name, () -> {
            for (long at = position; bytes.hasRemaining(); ) {
                at += channel.write(bytes, at);
            }
        });
    }

    @Override
    public OutputStream stream() {
        return stream;
    }

    @Override
    public long commit(String chosenName) {
        Path chosen = Path.of(chosenName);
        Path target = chosen.equals(name) ? this.target : chosen;
        try {
            stream.flush();
            long size = channel.size();
            stream.close();
            if (overwrite) {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } else {
                takeFreeName(target);
            }
            return size;
        } catch (FileAlreadyExistsException e) {
            throw Destination.taken(chosenName);
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    @Override
    public void close() {
        try {
            try {
                Leftovers.delete(temporary);
            } finally {
                stream.abandon();
            }
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    /** A move looks for the name and then takes it, so two processes could both succeed. Only one can link to it. */
    private void takeFreeName(Path free) throws IOException {
        try {
            Files.createLink(free, temporary);
        } catch (FileAlreadyExistsException e) {
            throw e;
        } catch (IOException | UnsupportedOperationException noLinksHere) {
            Files.move(temporary, free);
        }
        Files.deleteIfExists(temporary);
    }
}
