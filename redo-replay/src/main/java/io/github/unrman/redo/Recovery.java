package io.github.unrman.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.Scn;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.model.Refusal;
import io.github.unrman.redo.index.IndexScope;
import io.github.unrman.redo.index.RedoIndex;
import io.github.unrman.redo.log.FoundLogs;
import io.github.unrman.redo.log.LogCatalog;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** A backup with the logs that take it up to an SCN. Closing it removes its temporary files. */
public final class Recovery implements AutoCloseable {
    private static final int CHECKPOINT_THREAD = 496;
    private static final int THREAD_BITMAP = 512;
    private static final int THREAD_BITMAP_BYTES = 8;
    /** In a file's status: backup mode, or open for writing. */
    private static final int COPIED_WHILE_OPEN = 0x05;

    private final BlockSource backup;
    private final LogCatalog logs;
    private final List<Datafile> recoverable;
    private final RedoIndex index;
    private final long firstScn;
    private final long lastScn;
    private final boolean keepsLater;

    private Recovery(BlockSource backup, LogCatalog logs, long since, long until, boolean splitUndo, int threads) {
        this.backup = backup;
        this.logs = logs;
        if (!backup.datafiles().isEmpty()) {

            logs.requireReach(start(backup), until);
        }
        FileHeader first = backup.datafiles().isEmpty() ? null : anchor(backup).header();
        recoverable = backup.datafiles().stream()
                .filter(file -> first != null && file.header().resetlogsId() == first.resetlogsId())
                .filter(file -> logs.reach(file.header().checkpoint().scn()) >= until)
                .toList();
        firstScn = Math.min(since, lowestCheckpoint(recoverable));
        lastScn = until;
        index = new RedoIndex(logs.between(firstScn, until), scope(backup, splitUndo), threads);
        keepsLater = false;
    }

    private Recovery(Recovery strict) {
        backup = strict.backup;
        logs = strict.logs;
        recoverable = strict.recoverable;
        index = strict.index;
        firstScn = strict.firstScn;
        lastScn = strict.lastScn;
        keepsLater = true;
    }

    /** The dictionary is always needed, and only a transaction that is in one of the backup's blocks can need undo. */
    private static IndexScope scope(BlockSource backup, boolean splitUndo) {
        BitSet system = new BitSet();
        boolean bounded = true;
        for (Datafile file : backup.datafiles()) {
            FileHeader header = file.header();
            system.set(file.number(), header.tablespaceNumber() == 0);
            bounded &= header.fuzzyScn() != 0 || (header.status() & COPIED_WHILE_OPEN) == 0;
        }
        return new IndexScope(system, bounded ? earliest(backup) : Scn.NONE, splitUndo);
    }

    /**
     * Reads the logs that take a backup to an SCN.
     *
     * @throws Refusal if the SCN cannot be reached
     */
    public static Recovery to(BlockSource backup, LogCatalog logs, long scn, int threads) {
        return new Recovery(backup, logs, scn, scn, false, threads);
    }

    /** The same for reading changes, with the logs from an SCN on, and at least to the end of the backup. */
    public static Recovery between(BlockSource backup, LogCatalog logs, long since, long until, int threads) {
        long last = backup.datafiles().isEmpty() ? until : Math.max(until, end(backup, logs));
        return new Recovery(backup, logs, since, last, true, threads);
    }

    /** The logs of the backup's own incarnation. */
    public static LogCatalog catalog(BlockSource backup, FoundLogs logs) {
        Datafile file = anchor(backup);
        Block header = backup.read(file, 1);
        BitSet threads = header == null
                ? new BitSet()
                : BitSet.valueOf(
                        header.slice(THREAD_BITMAP, THREAD_BITMAP_BYTES).copy().data());
        threads.clear(0);
        if (header != null && !threads.get(header.u16(CHECKPOINT_THREAD))) {
            // The list is not where it is thought to be, so the logs alone tell the threads.
            threads.clear();
        }
        return new LogCatalog(
                logs, file.header().database().dbid(), file.header().resetlogsId(), threads);
    }

    /** The SCN from which logs are needed whatever the table: the checkpoint of the first SYSTEM file. */
    public static long start(BlockSource backup) {
        return anchor(backup).header().checkpoint().scn();
    }

    /** The first SCN that no block of the backup is newer than. */
    public static long earliest(BlockSource backup) {
        return backup.datafiles().stream().mapToLong(Recovery::endOf).max().orElse(0);
    }

    static long endOf(Datafile file) {
        FileHeader header = file.header();
        return Math.max(header.checkpoint().scn(), header.fuzzyScn() == Scn.NONE ? 0 : header.fuzzyScn());
    }

    /**
     * The SCN that a backup is recovered to unless another is asked for: its end, or else the last that the logs reach.
     * A standby's backup often lacks its last log, and that stops only the tables with newer blocks.
     */
    public static long end(BlockSource backup, LogCatalog logs) {
        return Math.min(earliest(backup), logs.reach(start(backup)));
    }

    /** Whether its files are not all of one SCN. */
    public static boolean isFuzzy(BlockSource backup) {
        return lowestCheckpoint(backup.datafiles()) < earliest(backup);
    }

    static long lowestCheckpoint(List<Datafile> files) {
        return files.stream()
                .mapToLong(file -> file.header().checkpoint().scn())
                .min()
                .orElse(Scn.NONE);
    }

    public BlockSource backup() {
        return backup;
    }

    /** The backup's files that the logs reach back to. */
    public List<Datafile> recoverable() {
        return recoverable;
    }

    /** The logs that were read hold every change from this SCN on. */
    public long firstScn() {
        return firstScn;
    }

    public long lastScn() {
        return lastScn;
    }

    public RedoIndex index() {
        return index;
    }

    /** The refusal that names the missing log between a checkpoint and an SCN. */
    public Refusal unreachable(long checkpoint, long scn) {
        return logs.unreachable(checkpoint, scn);
    }

    /** Names the log whose lack keeps a file from an SCN, or ends recovery there before the backup is over. */
    public Optional<Refusal> missingLog(long scn) {
        long start = start(backup);
        // Logs that all end before the backup begins are not its own, and lack nothing.
        boolean cutShort =
                scn < earliest(backup) && scn == logs.reach(start) && (scn > start || logs.haveGapAfter(start));
        return backup.datafiles().stream()
                .filter(file -> !recoverable.contains(file))
                .map(file -> file.header().checkpoint().scn())
                .max(Comparator.naturalOrder())
                .map(checkpoint -> unreachable(checkpoint, scn))
                .or(() -> cutShort ? Optional.of(unreachable(start, earliest(backup))) : Optional.empty());
    }

    /** Tells the files that may hold some segments: their tablespaces', and those of their container that the backup lacks. */
    public IntPredicate filesOf(List<SegmentRef> segments) {
        BitSet own = new BitSet();
        segments.forEach(segment -> segment.tablespace().files().forEach(file -> own.set(file.number())));
        BitSet stored = new BitSet();
        backup.datafiles().forEach(file -> stored.set(file.number()));
        boolean lacksFiles = segments.stream()
                .anyMatch(segment -> !segment.tablespace().absences().isEmpty());
        return file -> own.get(file)
                || (lacksFiles && !stored.get(file) && own.stream().allMatch(each -> inOneContainer(file, each)));
    }

    /** Whether two datafiles are of one container, or the logs do not tell. */
    public boolean inOneContainer(int file, int other) {
        return index.containers().mayBeOne(file, other);
    }

    /** An SCN with its time. */
    public Checkpoint checkpoint(long scn) {
        Stream<LocalDateTime> copied = backup.datafiles().stream()
                .map(file -> file.header().checkpoint())
                .filter(checkpoint -> checkpoint.scn() <= scn)
                .map(Checkpoint::time);
        return new Checkpoint(
                scn,
                Stream.concat(copied, Stream.ofNullable(index.timeOf(scn)))
                        .max(Comparator.naturalOrder())
                        .orElse(HeaderTime.of(0)));
    }

    /** The datafiles as of an SCN, up to the one that the logs were read for. */
    public SegmentSource asOf(long scn) {
        return new RecoveredBlocks(backup, recoverable, logs, index, checkpoint(scn), keepsLater);
    }

    /** A view that gives blocks that were copied after the SCN as they are, for undo to take back. It is not closed. */
    public Recovery keepingLaterBlocks() {
        return new Recovery(this);
    }

    @Override
    public void close() {
        index.close();
    }

    private static Datafile anchor(BlockSource backup) {
        List<Datafile> files = backup.datafiles();
        return files.stream()
                .filter(file -> file.header().rootRdba() != 0)
                .findFirst()
                .orElse(files.get(0));
    }
}
