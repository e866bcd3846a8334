package io.github.unrman.testdata.history;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** The datafiles of one backup. */
public record Copy(List<Copy.File> files) {
    /**
     * One of them.
     *
     * @param containerId 0 outside a CDB, 1 for the root, 3 for the PDB
     * @param highestScn at least the checkpoint, and the SCN of every block
     */
    public record File(Path path, int containerId, String tablespace, long checkpoint, long highestScn) {
        public boolean undo() {
            return Tenant.isUndoTablespace(tablespace);
        }
    }

    public List<Path> paths() {
        return paths(file -> true);
    }

    public List<Path> paths(Predicate<File> wanted) {
        return files.stream().filter(wanted).map(File::path).toList();
    }

    public long lowestCheckpoint() {
        return files.stream().mapToLong(File::checkpoint).min().orElseThrow();
    }

    public long highestScn() {
        return files.stream().mapToLong(File::highestScn).max().orElseThrow();
    }
}
