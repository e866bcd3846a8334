package io.github.unrman.internal.snapshot;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Decryption;
import io.github.unrman.block.source.Split;
import io.github.unrman.model.ProgressListener;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Blocks that tell how far a search of whole files has come. Scans of tables tell their own progress. */
public final class MeteredBlocks implements BlockSource {
    private final BlockSource blocks;
    private final ProgressListener progress;
    private volatile boolean searching;

    public MeteredBlocks(BlockSource blocks, ProgressListener progress) {
        this.blocks = blocks;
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
    public List<String> gaps() {
        return blocks.gaps();
    }

    @Override
    public @Nullable Decryption decryption() {
        return blocks.decryption();
    }

    @Override
    public List<Datafile> datafiles() {
        return blocks.datafiles();
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        return blocks.read(file, number);
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        return blocks.splits(wanted, targetBytes);
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        blocks.scan(split, visitor);
        if (searching) {
            progress.advance(split.bytes());
        }
    }
}
