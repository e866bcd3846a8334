package io.github.unrman.block.source;

import io.github.unrman.block.Block;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source around another. It passes on all that a subclass leaves alone, so that no wrapper loses gaps or keys. */
public abstract class WrappedBlocks implements BlockSource {
    protected final BlockSource inner;

    protected WrappedBlocks(BlockSource inner) {
        this.inner = inner;
    }

    @Override
    public List<Datafile> datafiles() {
        return inner.datafiles();
    }

    @Override
    public List<String> gaps() {
        return inner.gaps();
    }

    @Override
    public @Nullable Decryption decryption() {
        return inner.decryption();
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        return inner.read(file, number);
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        return inner.splits(wanted, targetBytes);
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        inner.scan(split, visitor);
    }
}
