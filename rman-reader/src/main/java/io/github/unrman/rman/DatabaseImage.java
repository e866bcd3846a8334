package io.github.unrman.rman;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.WrappedBlocks;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.rman.scan.ServedBlocks;
import io.github.unrman.rman.scan.SoughtBlocks;
import io.github.unrman.rman.version.ServedFile;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One database as the selected backups give it. */
public final class DatabaseImage extends WrappedBlocks {
    private final List<String> gaps;
    private final boolean salvage;
    private final int threads;

    DatabaseImage(ServedBlocks blocks, List<String> gaps, boolean salvage, int threads) {
        super(blocks);
        this.gaps = List.copyOf(gaps);
        this.salvage = salvage;
        this.threads = threads;
    }

    /** An image that seeks. The opener gives the same from full indexes. */
    DatabaseImage(List<ServedFile> files, Supplier<DatabaseImage> opener, int threads) {
        super(new SoughtBlocks(files, opener));
        this.threads = threads;
        gaps = List.of();
        salvage = false;
    }

    /**
     * The same with every piece read through and indexed, so that all damage to its sets is known.
     *
     * @throws Refusal if that shows that the backup may not be read
     */
    public DatabaseImage readThrough() {
        return inner instanceof SoughtBlocks sought ? (DatabaseImage) sought.readThrough() : this;
    }

    private ServedBlocks indexed() {
        return (ServedBlocks) readThrough().inner;
    }

    /** What salvage went on in spite of: missing pieces, parents and headers. Without salvage there is nothing. */
    public List<String> losses() {
        return salvage ? gaps : List.of();
    }

    @Override
    public List<String> gaps() {
        return gaps;
    }

    /**
     * Reads and checks every block of every datafile, on all threads.
     *
     * @param progress takes counts of bytes as they are checked, from any thread
     * @param beside takes each split, as a scan that it must run with a visitor of its own
     */
    public Verification verify(LongConsumer progress, @Nullable Consumer<Consumer<BlockVisitor>> beside) {
        return FullScan.run(
                        indexed(),
                        readThrough().datafiles(),
                        threads,
                        (number, block) -> progress.accept(block.size()),
                        beside)
                .verification();
    }

    /** The checkpoint of the full backup, level 0 or copy that a datafile's level 1s are laid over. */
    public long baseCheckpoint(int datafile) {
        return (inner instanceof SoughtBlocks sought
                        ? sought.file(datafile)
                        : indexed().file(datafile))
                .baseCheckpoint();
    }

    /**
     * The blocks of a datafile that may have changed since a backup with one of these checkpoints. It may take an index. A
     * layer that is merely older will not do, as it may be of a branch that a point-in-time recovery had left.
     */
    public List<BlockRange> changedSince(int datafile, List<Long> checkpoints) {
        List<BlockRange> known =
                inner instanceof SoughtBlocks sought ? sought.changedSince(datafile, checkpoints) : null;
        return known != null ? known : indexed().changedSince(datafile, checkpoints);
    }

    /** Refuses a number that no file has. */
    public Datafile datafile(int datafile) {
        return datafiles().stream()
                .filter(each -> each.number() == datafile)
                .findFirst()
                .orElseThrow(() -> Refusal.of(
                        Reason.MISSING,
                        "the backup has no datafile " + datafile + "; it has "
                                + datafiles().stream().map(Datafile::number).toList()));
    }

    /**
     * Writes a datafile at its full length: block 0, every stored block, and never-used blocks for the rest. Under
     * salvage those also stand for what is damaged or lost, which the result lists.
     *
     * @throws Refusal if there is no such file, or without salvage if any of it is damaged or missing
     */
    public Verification restore(int datafile, DatafileOutput sink) {
        Datafile file = readThrough().datafile(datafile);
        Verification result = new FileRestore(indexed(), file, sink).run(threads);
        if (!salvage && (!result.damage().isEmpty() || !file.whole())) {
            String what = result.damage().isEmpty()
                    ? "datafile " + datafile + " cannot be shown to be whole"
                    : result.damage().get(0).blocks() + ": "
                            + result.damage().get(0).defect();
            throw Refusal.of(
                    result.damage().isEmpty() ? Reason.MISSING : Reason.DAMAGED,
                    what + " (" + file.origin() + ")",
                    Remedy.ADD_GOOD_COPY,
                    Remedy.see(Setting.VERIFY, "lists all damage"),
                    Remedy.SALVAGE);
        }
        return result;
    }
}
