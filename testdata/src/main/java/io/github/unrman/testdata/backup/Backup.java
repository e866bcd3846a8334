package io.github.unrman.testdata.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One BACKUP command. The same layout, files and options always give the same bytes.
 *
 * <pre>{@code
 * WrittenBackup base = Backup.of(layout).datafiles(files).level0().writeTo(folder);
 * Backup.of(layout).datafiles(changedFiles).level1Since(base).writeTo(folder);
 * }</pre>
 */
public final class Backup {
    private static final DateTimeFormatter DEFAULT_TAG = DateTimeFormatter.ofPattern("'TAG'uuuuMMdd'T'HHmmss");
    private static final int CONFIGURATION_BLOCK_SIZE = 16_384;

    private final Layout layout;
    private final List<List<Datafile>> containers = new ArrayList<>();
    private final List<Path> logs = new ArrayList<>();
    private final BlockChoice choice = new BlockChoice();
    private final Map<Integer, Long> parentCheckpoints = new HashMap<>();
    private @Nullable String tag;
    private @Nullable LocalDateTime time;
    private int level = DirectoryEntry.NOT_INCREMENTAL;
    private int copies = 1;
    private boolean controlFileInSet;
    private boolean autobackup;

    private Backup(Layout layout) {
        this.layout = layout;
    }

    public static Backup of(Layout layout) {
        return new Backup(layout);
    }

    /** Adds the files of one container. Files of different calls never share a set. */
    public Backup datafiles(List<Path> container) throws IOException {
        List<Datafile> files = new ArrayList<>();
        for (Path path : container) {
            files.add(Datafile.read(path));
        }
        containers.add(files);
        return this;
    }

    public Backup datafiles(Path... container) throws IOException {
        return datafiles(List.of(container));
    }

    /** Adds a set of archived logs. */
    public Backup archivedLogs(List<Path> files) {
        logs.addAll(files);
        return this;
    }

    /** By default RMAN's own, made from the time. */
    public Backup tag(String tag) {
        this.tag = tag;
        return this;
    }

    /** When the first set starts. By default the newest checkpoint time of the datafiles. */
    public Backup time(LocalDateTime time) {
        this.time = time;
        return this;
    }

    public Backup copies(int copies) {
        this.copies = copies;
        return this;
    }

    public Backup level0() {
        level = 0;
        return this;
    }

    /**
     * Stores only the blocks changed since each file's checkpoint in a parent: the level 0 or image copy for a
     * cumulative backup, the last backup for a differential one. Of several parents, the last that has the file
     * counts. A file that none has is stored whole.
     */
    public Backup level1Since(WrittenBackup... parents) {
        level = 1;
        for (WrittenBackup parent : parents) {
            parentCheckpoints.putAll(parent.checkpoints());
        }
        return this;
    }

    /** Leaves out what the space bitmaps call free. A file past block 2^22 always gets this. */
    public Backup allocatedBlocksOnly() {
        choice.allocatedOnly();
        return this;
    }

    /** Neither reads nor stores a file's blocks from {@code from} up to, and without, {@code to}. */
    public Backup skipping(Path datafile, int from, int to) {
        choice.skip(datafile, from, to);
        return this;
    }

    /** Puts a control file and an spfile into the first set, unless it is in sections. */
    public Backup includingControlFile() {
        controlFileInSet = true;
        return this;
    }

    /** Adds a control file piece and an spfile piece, in 16K blocks. */
    public Backup withAutobackup() {
        autobackup = true;
        return this;
    }

    /** Writes backup sets. The folder is made if need be, and no file in it is replaced. */
    public WrittenBackup writeTo(Path folder) throws IOException {
        SetWriter writer = writer(folder);
        DatafileSets sets = new DatafileSets(layout, choice, level, parentCheckpoints);
        for (List<Datafile> container : containers) {
            for (List<Datafile> set : sets.deal(container)) {
                writeSet(writer, sets, set);
            }
        }
        if (!logs.isEmpty()) {
            ArchivedLogs.write(layout, logs, writer);
        }
        if (autobackup) {
            Origin origin = origin().withBlockSize(CONFIGURATION_BLOCK_SIZE);
            writer.writeSet(origin, List.of(ConfigurationFile.controlFile(layout, origin, 1)), 1, 1);
            writer.writeSet(origin, List.of(ConfigurationFile.spfileAlone(layout, origin)), 1, 1);
        }
        return new WrittenBackup(writer.pieces(), checkpoints());
    }

    /** Writes an image copy of each datafile instead. */
    public WrittenBackup writeImageCopiesTo(Path folder) throws IOException {
        SetWriter writer = writer(folder);
        List<Piece> written = new ArrayList<>();
        for (Datafile file : allDatafiles()) {
            SetId id = writer.nextSet(file.origin());
            Path path = writer.path(id, 1, 1);
            ImageCopy.write(file, choice, id.tag(), path);
            written.add(new Piece(path, written.size() + 1, 1, 1, List.of(file.number())));
        }
        return new WrittenBackup(written, checkpoints());
    }

    private void writeSet(SetWriter writer, DatafileSets sets, List<Datafile> set) throws IOException {
        Origin origin = set.get(0).origin();
        if (layout.get(Axis.SECTIONS) > 1) {
            writer.writeSections(origin, sets.sections(set.get(0)));
            return;
        }
        List<Member> members = sets.members(set);
        if (controlFileInSet && writer.pieces().isEmpty()) {
            members.add(ConfigurationFile.controlFile(layout, origin, members.size() + 1));
            members.add(ConfigurationFile.spfile(layout, origin, members.size() + 1));
        }
        writer.writeSet(origin, members, layout.get(Axis.INTERLEAVED_FILES), layout.get(Axis.PIECES_PER_SET));
    }

    SetWriter writer(Path folder) throws IOException {
        LocalDateTime start = time != null
                ? time
                : HeaderTime.decode(allDatafiles().stream()
                        .mapToInt(Datafile::checkpointTime)
                        .max()
                        .orElseThrow(() -> new IllegalStateException("a backup with no datafiles needs a time")));
        String identity = origin().dbid() + " " + level + " " + checkpoints() + " " + parentCheckpoints;
        String label = tag != null ? tag : DEFAULT_TAG.format(start);
        return new SetWriter(layout, Files.createDirectories(folder), label, start, copies, identity);
    }

    private Origin origin() throws IOException {
        List<Datafile> files = allDatafiles();
        return files.isEmpty() ? ArchivedLogs.origin(logs.get(0)) : files.get(0).origin();
    }

    private List<Datafile> allDatafiles() {
        return containers.stream().flatMap(List::stream).toList();
    }

    private Map<Integer, Long> checkpoints() {
        return allDatafiles().stream().collect(Collectors.toMap(Datafile::number, Datafile::checkpointScn, Math::max));
    }
}
