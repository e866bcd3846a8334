package io.github.unrman.internal.snapshot;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.block.source.WrappedBlocks;
import io.github.unrman.model.ProgressListener;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Blocks that tell how far a search of whole files has come. Scans of tables tell their own progress. */
public final class MeteredBlocks extends WrappedBlocks {
    private final ProgressListener progress;
    private volatile boolean searching;

    public MeteredBlocks(BlockSource blocks, ProgressListener progress) {
        super(blocks);
        this.progress = progress;
    }

    public static long bytes(List<Datafile> files, Predicate<Datafile> wanted) {
        return files.stream()
                .filter(wanted)
                .mapToLong(file -> file.header().blocks() * file.header().blockSize())
                .sum();
    }

    public <R> R search(long bytes, Supplier<R> job) {
        progress.start("Searching", bytes);
        searching = true;
        try {
            return job.get();
        } finally {
            searching = false;
            progress.start("Reading", 0);
        }
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        inner.scan(split, visitor);
        if (searching) {
            progress.advance(split.bytes());
        }
    }
}
