package io.github.unrman.internal.files;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;

/** The folders that outputs go into. */
public final class Folders {
    private Folders() {}

    public static void create(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw IoFailure.writing(folder, e);
        }
    }

    public static boolean isEmptyOrAbsent(Path folder) {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
            return !children.iterator().hasNext();
        } catch (NoSuchFileException absent) {
            return true;
        } catch (IOException e) {
            throw IoFailure.reading(folder, e);
        }
    }

    /** Whether a file lies below one of some folders, which are absolute and normalized. */
    public static boolean isBelow(String file, Set<Path> folders) {
        Path path = folders.isEmpty() ? null : Path.of(file).toAbsolutePath().normalize();
        while (path != null && !folders.contains(path)) {
            path = path.getParent();
        }
        return path != null;
    }

    /** Removes what a killed run left in a folder. */
    public static void removeLeftovers(Path folder) {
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
