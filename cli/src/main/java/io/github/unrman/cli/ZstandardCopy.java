package io.github.unrman.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Unpacks zstd-jni's library for Linux, once, for the launcher. Left to itself, zstd-jni opens every jar and unpacks it
 * in each run. The arguments are its jar and the file to make. It fails unless that file can be loaded where it is.
 */
final class ZstandardCopy {
    private ZstandardCopy() {}

    public static void main(String[] args) throws IOException {
        String folder = "linux/" + System.getProperty("os.arch") + "/libzstd";
        Path copy = Path.of(args[1]).toAbsolutePath();
        try (ZipFile jar = new ZipFile(args[0])) {
            ZipEntry library = jar.stream()
                    .filter(entry -> entry.getName().startsWith(folder))
                    .filter(entry -> System.getProperty("os.name").equals("Linux"))
                    .findFirst()
                    .orElseThrow();
            Files.copy(jar.getInputStream(library), copy);
        }
        System.load(copy.toString());
    }
}
