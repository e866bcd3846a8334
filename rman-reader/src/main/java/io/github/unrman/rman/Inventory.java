package io.github.unrman.rman;

import io.github.unrman.block.FileHeader;
import java.util.List;

/** Everything among the sources. */
public record Inventory(List<Database> databases, List<PassedOver> passedOver) {
    /** Those of all databases. */
    public List<Backup> backups() {
        return databases.stream()
                .flatMap(database -> database.backups().stream())
                .toList();
    }

    /** Its backups are in order, newest first. */
    public record Database(long dbid, String name, List<Backup> backups) {}

    /**
     * A datafile or a backup set.
     *
     * @param kind "datafile", "image copy", "backup set" or "incremental backup set"
     * @param missing why it cannot be read whole
     */
    public record Backup(
            String kind, String tag, List<Piece> pieces, List<FileHeader> datafiles, List<String> missing) {}

    /** A stored file. Its layout says in words how its blocks are stored. */
    public record Piece(String name, long bytes, String layout) {}

    /** A file that holds no datafile blocks that can be used. */
    public record PassedOver(String name, String reason) {}
}
