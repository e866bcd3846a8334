package io.github.unrman.rman.index;

import io.github.unrman.block.BlockType;
import io.github.unrman.rman.envelope.StoredBlock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Watches blocks go by until every file that is being interleaved has probably had a turn, and every file that began
 * has shown its header area. It only guides a survey, and proves nothing.
 */
final class Round {
    private static final long NO_DATAFILE = -1;

    private final long longestTurn;
    private final Set<Long> tags = new HashSet<>();
    private final Map<Long, Integer> headerAreas = new HashMap<>();
    private long current;
    private long turn;
    private boolean cycled;

    /** A file that goes on for more blocks than the longest turn is taken to be alone. */
    Round(long longestTurn) {
        this.longestTurn = longestTurn;
    }

    void add(BlockSeries series) {
        StoredBlock block = series.first();
        if (block.type() == BlockType.PIECE_HEADER || block.type() == BlockType.PIECE_DIRECTORY) {
            return;
        }
        long tag = block.kind() == StoredBlock.Kind.OTHER ? NO_DATAFILE : block.tag();
        if (turn == 0 || tag != current) {
            cycled |= !tags.add(tag) && tag != NO_DATAFILE;
            current = tag;
            turn = 0;
        }
        turn += series.count();
        cycled |= turn > longestTurn;
        if (block.spaceBlocks() > 0) {
            headerAreas.put(tag, block.spaceBlocks());
        } else if (block.kind() == StoredBlock.Kind.FILE_HEADER
                || block.number() + series.count() > headerAreas.getOrDefault(tag, 0) + 1) {
            headerAreas.remove(tag);
        }
    }

    boolean has(long tag) {
        return tags.contains(tag);
    }

    boolean isComplete() {
        return cycled && headerAreas.isEmpty();
    }
}
