package io.github.unrman.internal.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The folders that outputs go into. */
final class Folders {
    private Folders() {}

    static void create(Path folder) {
        IoFailure.write(folder, () -> Files.createDirectories(folder));
    }

    /** In order, and none if there is no such folder. */
    static List<Path> children(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        } catch (NoSuchFileException absent) {
            return List.of();
        } catch (IOException e) {
            throw IoFailure.reading(folder, e);
        }
    }

    /** Whether a file lies below one of some folders, which are absolute and normalized. */
    static boolean isBelow(String file, Set<Path> folders) {
        Path path = folders.isEmpty() ? null : Path.of(file).toAbsolutePath().normalize();
        while (path != null && !folders.contains(path)) {
            path = path.getParent();
        }
        return path != null;
    }

    /** Removes what a killed run left in a folder. */
    static void removeLeftovers(Path folder) {
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(folder, Leftovers.GLOB)) {
            for (Path leftover : leftovers) {
                Leftovers.delete(leftover);
            }
        } catch (NoSuchFileException expected) {
            // That run never came this far.
        } catch (IOException e) {
            throw IoFailure.writing(folder, e);
        }
    }
}
