package io.github.unrman.testdata.history;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.history.cache.Block;
import io.github.unrman.testdata.history.cache.CachedFile;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.LeafPage;
import io.github.unrman.testdata.history.log.LogSwitches;
import io.github.unrman.testdata.history.undo.UndoSegment;
import io.github.unrman.testdata.storage.Datafile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Writes a backup as datafiles. Unless told otherwise, the seed gives the order of the files. */
public final class Copier {
    private static final int STATUS = 138;
    private static final int OPEN = 0x0004;
    private static final int ABSOLUTE_FUZZY = 0x0040;

    private final History history;
    private final long fromScn;
    private final long toScn;
    private long seed;
    private int undoRank;
    private boolean oneCheckpoint;
    private boolean committedUndo = true;

    Copier(History history, long fromScn, long toScn) {
        this.history = history;
        this.fromScn = fromScn;
        this.toScn = toScn;
        seed = fromScn ^ toScn << 20;
    }

    public Copier seed(long value) {
        seed = value;
        return this;
    }

    public Copier undoFirst() {
        undoRank = -1;
        return this;
    }

    public Copier undoLast() {
        undoRank = 1;
        return this;
    }

    /** Gives every file the checkpoint of the backup's start, as the files of one set have. */
    public Copier oneCheckpoint() {
        oneCheckpoint = true;
        return this;
    }

    /** As RMAN may, leaves out the undo blocks of transactions that ended by their file's checkpoint. */
    public Copier withoutCommittedUndo() {
        committedUndo = false;
        return this;
    }

    /** The folder is made if need be. */
    public Copy writeTo(Path folder) {
        SplittableRandom random = new SplittableRandom(seed);
        List<CachedFile> files = new ArrayList<>();
        history.server
                .tenants()
                .forEach(tenant -> tenant.files.forEach(file -> files.add(random.nextInt(files.size() + 1), file)));
        files.sort(Comparator.comparingInt(file -> isUndo(file) ? undoRank : 0));
        List<Copy.File> written = new ArrayList<>();
        try {
            Files.createDirectories(folder);
            for (CachedFile file : files) {
                long start = fromScn + (toScn - fromScn) * written.size() / files.size();
                long end = fromScn + (toScn - fromScn) * (written.size() + 1) / files.size();
                long last = file.datafile().tablespace().equals("USERS") ? history.offlineScn() : toScn;
                written.add(copy(file, folder, Math.min(start, last), Math.min(end, last), random));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Copy(written);
    }

    private Copy.File copy(CachedFile file, Path folder, long start, long end, SplittableRandom random)
            throws IOException {
        Datafile datafile = file.datafile();
        long checkpoint = oneCheckpoint ? Math.min(fromScn, start) : start;
        int size = file.sizeAt(start);
        Path path = Files.copy(datafile.path(), folder.resolve(datafile.path().getFileName()));
        Set<Block> needed = new HashSet<>();
        history.server
                .tenants()
                .forEach(tenant -> tenant.undoSegments
                        .values()
                        .forEach(segment -> needed.addAll(segment.neededAfter(checkpoint))));
        List<Block> blocks =
                file.cached().stream().filter(block -> block.number() <= size).toList();
        long highest = checkpoint;
        try (FileChannel out = FileChannel.open(path, StandardOpenOption.WRITE)) {
            for (int number = file.sizeAt(0) + 1; number <= size; number++) {
                write(out, number, datafile.format().neverUsed(number));
            }
            for (int i = 0; i < blocks.size(); i++) {
                Block block = blocks.get(i);
                // The disk may lag behind the cache by anything since the checkpoint.
                int latest = block.changesBy(start + (end - start) * (i + 1) / blocks.size());
                int changes = random.nextInt(3) == 0 ? random.nextInt(block.changesBy(checkpoint), latest + 1) : latest;
                Bytes bytes = block.after(changes);
                if (LeafPage.takesPrefixes(bytes)) {
                    bytes = bytes.copy();
                    new LeafPage(bytes).compressPrefixes(history.prefixForm);
                }
                if (committedUndo || !isUndo(file) || !UndoSegment.isUndoBlock(bytes) || needed.contains(block)) {
                    highest = Math.max(highest, BlockFormat.scnOf(bytes.buffer()));
                    write(out, block.number(), bytes.buffer());
                }
            }
            write(out, 0, datafile.format().blockZero(size));
            write(out, 1, header(datafile, size, checkpoint, highest, random.nextBoolean()));
        }
        return new Copy.File(path, file.containerId(), datafile.tablespace(), checkpoint, highest);
    }

    private ByteBuffer header(Datafile datafile, int size, long checkpoint, long highest, boolean open) {
        Bytes header = Bytes.of(datafile.format(), datafile.block(1).read());
        LogSwitches switches = history.archive.switches();
        header.u32(44, size).u16(STATUS, header.u16(STATUS) | (open ? OPEN : 0));
        header.scn(484, checkpoint).u32(492, history.server.clock.at(checkpoint).stamp());
        header.u32(500, switches.sequenceAt(1, checkpoint)).u8(512, (2 << switches.threads()) - 2);
        if (highest > checkpoint) {
            header.scn(384, highest).u16(STATUS, header.u16(STATUS) | ABSOLUTE_FUZZY);
        }
        datafile.format().seal(header.buffer());
        return header.buffer();
    }

    private static boolean isUndo(CachedFile file) {
        return Tenant.isUndoTablespace(file.datafile().tablespace());
    }

    private static void write(FileChannel out, int number, ByteBuffer block) throws IOException {
        block.clear();
        while (block.hasRemaining()) {
            out.write(block, (long) number * block.capacity() + block.position());
        }
    }
}
