package io.github.unrman.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.block.source.WrappedBlocks;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A backup with the datafiles that were added after it. It holds no block of those. It is safe for many threads. */
final class AddedFiles extends WrappedBlocks {

    /** One takes the place of a stored file with its number, which must have been dropped. */
    private final Map<Integer, Datafile> added = new ConcurrentHashMap<>();

    AddedFiles(BlockSource backup) {
        super(backup);
    }

    void add(Datafile file) {
        added.put(file.number(), file);
    }

    @Override
    public List<Datafile> datafiles() {
        Map<Integer, Datafile> files = new TreeMap<>(added);
        inner.datafiles().forEach(file -> files.putIfAbsent(file.number(), file));
        return List.copyOf(files.values());
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        return added.containsKey(file.number()) ? null : inner.read(file, number);
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        List<BlockRange> stored = wanted.stream()
                .filter(range -> !added.containsKey(range.file()))
                .toList();
        return stored.isEmpty() ? List.of() : inner.splits(stored, targetBytes);
    }
}
