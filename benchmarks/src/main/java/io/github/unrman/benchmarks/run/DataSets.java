package io.github.unrman.benchmarks.run;

import java.nio.file.Files;
import java.nio.file.Path;

/** Generated inputs, each in a folder of its own that later runs use again. */
final class DataSets {
    private final Path root;

    DataSets(Path root) {
        this.root = root;
    }

    interface Generator {
        void write(Path folder) throws Exception;
    }

    /** The folder of this name and size. It gets its name only once it is whole. */
    Path folder(String name, long size, Generator generator) throws Exception {
        Path folder = root.resolve(name.replaceAll("\\W+", "-") + "-" + size);
        if (!Files.exists(folder)) {
            System.err.println("  generating " + folder.getFileName());
            Path unfinished = root.resolve(folder.getFileName() + ".unfinished");
            FileTrees.delete(unfinished);
            generator.write(Files.createDirectories(unfinished));
            Files.move(unfinished, folder);
        }
        return folder;
    }

    Stored backup(Recipe recipe, long rows) throws Exception {
        Path folder = folder(recipe.name(), rows, target -> {
            Path datafiles = target.resolve("datafiles");
            long bytes = recipe.write(rows, datafiles, Files.createDirectory(target.resolve("backup")));
            FileTrees.delete(datafiles);
            Files.writeString(target.resolve("bytes"), Long.toString(bytes));
        });
        return new Stored(
                folder.resolve("backup"),
                folder.resolve("cache"),
                Long.parseLong(Files.readString(folder.resolve("bytes"))));
    }

    /**
     * A generated backup.
     *
     * @param warmCache an index cache that is kept with it
     * @param bytes the size of the datafiles that hold its tables
     */
    record Stored(Path source, Path warmCache, long bytes) {}
}
