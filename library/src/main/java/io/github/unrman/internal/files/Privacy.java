package io.github.unrman.internal.files;

import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who may read an output: nobody whom the permissions of a source keep out.
 *
 * @param permissions the most that a file may get, or null where the sources have none
 * @param group the only group that may read, or null if that needs no care
 */
record Privacy(
        @Nullable Set<PosixFilePermission> permissions,
        @Nullable String group) implements Serializable {
    static Privacy of(Collection<Path> sources) {
        Set<String> groups = new HashSet<>();
        boolean groupReads = true;
        for (Path source : sources) {
            PosixFileAttributes attributes = attributes(source);
            if (attributes != null && !attributes.permissions().contains(PosixFilePermission.OTHERS_READ)) {
                groupReads &= attributes.permissions().contains(PosixFilePermission.GROUP_READ);
                groups.add(attributes.group().getName());
            }
        }
        if (groups.isEmpty()) {
            return new Privacy(null, null);
        }
        return groupReads && groups.size() == 1
                ? new Privacy(
                        PosixFilePermissions.fromString("rw-r-----"),
                        groups.iterator().next())
                : new Privacy(PosixFilePermissions.fromString("rw-------"), null);
    }

    /** Makes a file that does not exist yet. It never has more permissions than it ends with, nor more than the umask allows. */
    FileChannel create(Path file) throws IOException {
        Set<StandardOpenOption> how =
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
        if (permissions == null) {
            return FileChannel.open(file, how);
        }
        FileChannel channel = FileChannel.open(file, how, PosixFilePermissions.asFileAttribute(permissions));
        if (group == null
                || group.equals(Objects.requireNonNull(attributes(file)).group().getName())) {
            return channel;
        }
        // The group of a new file shows only once it is made.
        channel.close();
        Files.delete(file);
        return new Privacy(PosixFilePermissions.fromString("rw-------"), null).create(file);
    }

    /** Replacing a private file must not make its new content public. */
    void inherit(Path replaced, Path file) throws IOException {
        PosixFileAttributes old = Files.exists(replaced) ? attributes(replaced) : null;
        if (old != null) {
            Set<PosixFilePermission> kept = new HashSet<>(old.permissions());
            if (permissions != null) {
                kept.retainAll(Files.getPosixFilePermissions(file));
            }
            Files.setPosixFilePermissions(file, kept);
        }
    }

    private static @Nullable PosixFileAttributes attributes(Path file) {
        try {
            PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
            return view == null ? null : view.readAttributes();
        } catch (IOException e) {
            throw IoFailure.reading(file, e);
        }
    }
}
