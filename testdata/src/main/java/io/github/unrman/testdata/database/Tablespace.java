package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.storage.DatabaseIdentity;
import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.storage.Moment;
import io.github.unrman.testdata.storage.Space;
import io.github.unrman.testdata.storage.SpaceLayout;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** By default: one smallfile of 8K blocks, with ASSM and extents that grow with their segment. */
public final class Tablespace {
    /** Where bootstrap$ has its header in a SYSTEM tablespace. */
    static final int ROOT_BLOCK = 520;

    final Container container;
    final String name;
    final int number;
    int blockSize = 8192;
    boolean bigfile;
    boolean assm = true;
    boolean encrypted;
    boolean undo;

    /** When it went read-only or offline. */
    @Nullable
    Moment closedSince;

    boolean offline;
    long plugInScn;
    private @Nullable String nameInHeaders;

    private final List<Integer> fileNumbers = new ArrayList<>();
    private int uniformBlocks;
    private int firstBlock;

    Tablespace(Container container, String name, int number) {
        this.container = container;
        this.name = name;
        this.number = number;
        firstBlock = number == 0 ? ROOT_BLOCK + 8 : 0;
        addFile();
    }

    public Tablespace blockSize(int bytes) {
        blockSize = bytes;
        return this;
    }

    public Tablespace bigfile() {
        bigfile = true;
        return this;
    }

    /** Manual segment space management, as SYSTEM has. */
    public Tablespace freelists() {
        assm = false;
        return this;
    }

    /** Marks it as an undo tablespace. It is written with no segments. */
    public Tablespace undo() {
        undo = true;
        return freelists();
    }

    /** Segments take their extents from the files in turn. */
    public Tablespace addFile() {
        fileNumbers.add(container.database.newFileNumber());
        return this;
    }

    /** At least 4. Small extents in 2K blocks soon need a chain of extent maps: past 51 with ASSM, 121 without. */
    public Tablespace uniformExtents(int blocks) {
        if (blocks < 4 || number == 0) {
            throw new IllegalArgumentException(name + " cannot have uniform extents of " + blocks + " blocks");
        }
        uniformBlocks = blocks;
        return this;
    }

    /** Puts the first extent at this block, such as one past 2^22 in a bigfile. The file is sparse before it. */
    public Tablespace startAt(int block) {
        firstBlock = block;
        return this;
    }

    /** Read-only since long before the database's checkpoint. */
    public Tablespace readOnly() {
        return readOnlySince(48_211, LocalDateTime.of(2019, 1, 7, 18, 0, 0));
    }

    public Tablespace readOnlySince(long scn, LocalDateTime time) {
        closedSince = new Moment(scn, time);
        return this;
    }

    /** Taken offline cleanly, which does not wait for open transactions. */
    public Tablespace offlineSince(long scn, LocalDateTime time) {
        offline = true;
        return readOnlySince(scn, time);
    }

    /** Plugged in from another database. While it is read-only, its headers keep that database's tablespace number and creation SCN. */
    public Tablespace transportedAt(long scn) {
        plugInScn = scn;
        return this;
    }

    /** Renamed while it was read-only, so that its headers keep the old name. */
    public Tablespace renamedFrom(String oldName) {
        nameInHeaders = oldName;
        return this;
    }

    boolean keepsForeignHeaders() {
        return plugInScn > 0 && closedSince != null && closedSince.scn() <= plugInScn;
    }

    /** Flags it in the dictionary and in its blocks, whose bodies become noise. */
    public Tablespace encrypted() {
        encrypted = true;
        return this;
    }

    /** The tablespace that this one is a clone of, or else itself. */
    Tablespace original() {
        return container.original == null ? this : container.original.tablespaces.getOrDefault(name, this);
    }

    int fileNumber(int index) {
        return fileNumbers.get(index);
    }

    int fileCount() {
        return fileNumbers.size();
    }

    int rootAddress() {
        return bigfile ? ROOT_BLOCK : 1 << 22 | ROOT_BLOCK;
    }

    Space open(Path folder, @Nullable WrittenDatabase earlier) {
        if (bigfile && fileCount() > 1) {
            throw new IllegalStateException("bigfile tablespace " + name + " can have only one file");
        }
        Database database = container.database;
        Space before = earlier == null ? null : earlier.space(this);
        List<Datafile> files = new ArrayList<>();
        for (int i = 0; i < fileCount(); i++) {
            Datafile old = before != null && i < before.datafiles().size()
                    ? before.datafiles().get(i)
                    : null;
            Moment creation = earlier == null
                    ? new Moment(7 + 13L * fileNumber(i), Database.CREATED.plusSeconds(fileNumber(i)))
                    : new Moment(
                            earlier.checkpoint().scn() + fileNumber(i),
                            earlier.checkpoint().time().plusHours(1));
            files.add(datafile(folder, i, old == null ? creation : old.creation(), old));
        }
        boolean mapsInside = database.holds(Guess.MAP_BLOCK_INSIDE_EXTENT);
        return new Space(
                new SpaceLayout(assm, uniformBlocks, firstBlock, encrypted, mapsInside, database.seed), files, before);
    }

    private Datafile datafile(Path folder, int index, Moment creation, @Nullable Datafile old) {
        Database database = container.database;
        String prefix = container.id == 1 ? "" : container.name + "_";
        String fileName = String.format(Locale.ROOT, "%s%s%02d.dbf", prefix, name, index + 1);
        boolean root = number == 0 && index == 0;
        // Every container's first file is relative file 1, and a clone keeps its original's numbers.
        int relative = root ? 1 : (index < original().fileCount() ? original() : this).fileNumber(index);
        boolean frozen = old != null && old.checkpoint().equals(closedSince);
        return new Datafile(
                folder.resolve(fileName.toLowerCase(Locale.ROOT)),
                new BlockFormat(blockSize, database.byteOrder, database.release != Release.V11_2),
                old != null && frozen
                        ? old.database()
                        : new DatabaseIdentity(
                                database.name, database.dbid, database.release.compatible, database.resetlogs),
                fileNumber(index),
                bigfile ? Datafile.BIGFILE : relative,
                keepsForeignHeaders() ? number + 40 : number,
                nameInHeaders == null ? name : nameInHeaders,
                root && container.headerHasRootAddress ? rootAddress() : 0,
                creation,
                closedSince == null ? database.checkpoint : closedSince,
                database.open && closedSince == null);
    }
}
