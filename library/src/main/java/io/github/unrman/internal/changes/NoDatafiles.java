package io.github.unrman.internal.changes;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands for the backup where there are only logs. */
final class NoDatafiles implements BlockSource {
    @Override
    public List<Datafile> datafiles() {
        return List.of();
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        return null;
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        return List.of();
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        throw new IllegalArgumentException("the split is of another source");
    }
}
