package io.github.unrman.internal.files;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A local journal. */
final class LockedFile implements Destination.JournalFile {
    private final Path path;
    private final RandomAccessFile file;

    LockedFile(Path path, Privacy privacy) {
        this.path = path;
        try {
            createIfAbsent(privacy);
            file = new RandomAccessFile(path.toFile(), "rw");
            if (!lock()) {
                file.close();
                throw Refusal.of(
                        Reason.OUTPUT_EXISTS,
                        "another batch is writing to " + path.getParent() + "; wait for it, or choose another folder");
            }
        } catch (IOException e) {
            throw IoFailure.writing(path, e);
        }
    }

    @Override
    public long append(String line) {
        try {
            long position = file.length();
            file.seek(position);
            file.write((line + "\n").getBytes(StandardCharsets.UTF_8));
            return position;
        } catch (IOException e) {
            throw IoFailure.writing(path, e);
        }
    }

    @Override
    public byte @Nullable [] lineAt(long position) {
        try {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            file.seek(position);
            for (int count = file.read(buffer); count > 0; count = file.read(buffer)) {
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        line.write(buffer, 0, i);
                        return line.toByteArray();
                    }
                }
                line.write(buffer, 0, count);
            }
            return null;
        } catch (IOException e) {
            throw IoFailure.reading(path, e);
        }
    }

    @Override
    public void truncate(long length) {
        IoFailure.write(path, () -> file.setLength(length));
    }

    @Override
    public void delete() {
        close();
        IoFailure.write(path, () -> Files.delete(path));
    }

    @Override
    public void close() {
        IoFailure.write(path, file::close);
    }

    private void createIfAbsent(Privacy privacy) throws IOException {
        try {
            privacy.create(path).close();
        } catch (FileAlreadyExistsException expected) {
            // It is an earlier run's, or the lock will show that it is another's.
        }
    }

    private boolean lock() throws IOException {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException inThisProcess) {
            return false;
        }
    }
}
