package io.github.unrman;

import io.github.unrman.internal.files.LocalDestination;
import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.output.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What tests of batches have in common. */
final class Batches {
    private Batches() {}

    static OpenOptions options() {
        return Reading.options().overwrite(false);
    }

    static BatchResult export(Path source, Path folder, BatchOptions batch) {
        return export(source, folder, batch, options());
    }

    static BatchResult export(Path source, Path folder, BatchOptions batch, OpenOptions options) {
        try (OracleBackup backup = Reading.open(source, options)) {
            return backup.export(folder, batch);
        }
    }

    static List<String> names(BatchResult result) {
        return result.exported().stream()
                .map(table -> table.origin().toString())
                .toList();
    }

    /** The digest of every file below a folder, by its path there. */
    static Map<String, String> files(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .collect(Collectors.toMap(path -> folder.relativize(path).toString(), Batches::sha256));
        }
    }

    static String sha256(Path file) {
        return Manifest.hash(new LocalDestination(new LocalSources(), false), file.toString())
                .sha256();
    }
}
