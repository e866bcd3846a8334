package io.github.unrman.rman.scan;

import io.github.unrman.block.Block;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps what a reader gives, to be handed on later. */
final class CollectedBlocks implements SlotReader.Sink {
    record Found(
            WantedBlocks request, long number, @Nullable Block block, String defect) {}

    private final List<Found> found = new ArrayList<>();

    @Override
    public void block(WantedBlocks request, long number, Block block) {
        found.add(new Found(request, number, block.copy(), ""));
    }

    @Override
    public void failed(WantedBlocks request, long number, String defect) {
        found.add(new Found(request, number, null, defect));
    }

    @Override
    public boolean satisfied() {
        return false;
    }

    List<Found> found() {
        return found;
    }

    void replay(SlotReader.Sink sink) {
        for (int i = 0; i < found.size() && !sink.satisfied(); i++) {
            Found each = found.get(i);
            if (each.block != null) {
                sink.block(each.request, each.number, each.block);
            } else {
                sink.failed(each.request, each.number, each.defect);
            }
        }
    }
}
