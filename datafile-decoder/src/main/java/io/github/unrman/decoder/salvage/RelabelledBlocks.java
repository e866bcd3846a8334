package io.github.unrman.decoder.salvage;

import io.github.unrman.block.Block;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Decryption;
import io.github.unrman.block.source.Split;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Datafiles from other sources, each under a header and number of our choosing. */
final class RelabelledBlocks implements BlockSource {
    /** A file as it is shown, and where its blocks really are. */
    record Label(Datafile shown, int source, Datafile stored) {}

    private record SourceSplit(int source, Split split) implements Split {
        @Override
        public long bytes() {
            return split.bytes();
        }
    }

    private final List<BlockSource> sources;
    private final Map<Integer, Label> byShownNumber = new TreeMap<>();
    private final Map<List<Integer>, Datafile> shownByStored = new HashMap<>();

    RelabelledBlocks(List<BlockSource> sources, List<Label> labels) {
        this.sources = sources;
        for (Label label : labels) {
            byShownNumber.put(label.shown().number(), label);
            shownByStored.put(List.of(label.source(), label.stored().number()), label.shown());
        }
    }

    @Override
    public @Nullable Decryption decryption() {
        return sources.get(0).decryption();
    }

    @Override
    public List<Datafile> datafiles() {
        return byShownNumber.values().stream().map(Label::shown).toList();
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        Label label = label(file.number());
        return sources.get(label.source()).read(label.stored(), number);
    }

    @Override
    public List<Split> splits(List<BlockRange> wanted, long targetBytes) {
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i < sources.size(); i++) {
            int source = i;
            List<BlockRange> own = wanted.stream()
                    .filter(range -> label(range.file()).source() == source)
                    .map(range -> new BlockRange(label(range.file()).stored().number(), range.first(), range.count()))
                    .sorted(Comparator.comparingInt(BlockRange::file))
                    .toList();
            sources.get(source).splits(own, targetBytes).forEach(split -> splits.add(new SourceSplit(source, split)));
        }
        return splits;
    }

    @Override
    public void scan(Split split, BlockVisitor visitor) {
        SourceSplit own = (SourceSplit) split;
        sources.get(own.source()).scan(own.split(), new BlockVisitor() {
            @Override
            public void block(Datafile file, long number, Block block) {
                visitor.block(shown(own.source(), file), number, block);
            }

            @Override
            public void damaged(Datafile file, long number, String defect) {
                visitor.damaged(shown(own.source(), file), number, defect);
            }

            @Override
            public boolean satisfied() {
                return visitor.satisfied();
            }
        });
    }

    private Label label(int shownNumber) {
        return Objects.requireNonNull(byShownNumber.get(shownNumber));
    }

    private Datafile shown(int source, Datafile stored) {
        return Objects.requireNonNull(shownByStored.get(List.of(source, stored.number())));
    }
}
