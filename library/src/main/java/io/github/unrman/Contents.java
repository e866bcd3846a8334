package io.github.unrman;

import java.time.LocalDateTime;
import java.util.List;

/** What the sources hold. */
public record Contents(List<Database> databases, List<Logs> logs, List<PassedOver> passedOver) {
    /**
     * A database, with its newest backup first.
     *
     * @param release its COMPATIBLE setting, such as {@code 11.2.0.4}, or empty if no datafile tells it
     */
    public record Database(long dbid, String name, String release, List<Backup> backups) {}

    /**
     * A backup set, an image copy or a datafile.
     *
     * @param missing what it lacks, in words
     */
    public record Backup(String kind, String tag, List<Piece> pieces, List<Datafile> datafiles, List<String> missing) {}

    /** A file of a backup, with the layout that it was shown to have. */
    public record Piece(String name, long bytes, String layout) {}

    /** A datafile, by its absolute number, with its checkpoint. The time is the server's local time. */
    public record Datafile(int number, String tablespace, int blockSize, long blocks, long scn, LocalDateTime time) {}

    /** The archived logs of one incarnation of a database. Between two reaches lies a gap. */
    public record Logs(long dbid, String name, long resetlogsScn, int count, List<Reach> reaches) {}

    /**
     * SCNs whose redo is all at hand. The last time is that of the log switch after the last SCN.
     *
     * @param obstacle why the next SCN cannot be reached
     */
    public record Reach(
            long firstScn, LocalDateTime firstTime, long lastScn, LocalDateTime lastTime, String obstacle) {}

    /** A file that holds no datafile blocks. */
    public record PassedOver(String name, String reason) {}
}
