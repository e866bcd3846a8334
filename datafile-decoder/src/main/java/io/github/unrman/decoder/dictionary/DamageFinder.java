package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.decoder.segment.ExtentList;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.stream.Stream;

/** Names the tables whose segments own some blocks. */
final class DamageFinder {
    private final BlockSource blocks;
    private final BlockSet damaged = new BlockSet();

    DamageFinder(BlockSource blocks, List<BlockRange> ranges) {
        this.blocks = blocks;
        ranges.forEach(damaged::add);
    }

    boolean touches(TableDefinition table) {
        Stream<SegmentRef> lobIndexes = table.partitions().stream()
                .flatMap(partition -> partition.lobs().values().stream())
                .map(LobStorage::index);
        return Stream.concat(table.segments(), lobIndexes).anyMatch(segment -> segment != null && touches(segment));
    }

    private boolean touches(SegmentRef segment) {
        Tablespace tablespace = segment.tablespace();
        if (tablespace.files().stream()
                .noneMatch(file -> damaged.intersects(
                        new BlockRange(file.number(), 0, file.header().blocks() + 1)))) {
            return false;
        }
        try {
            return touches(tablespace, segment.headerRdba(), 1)
                    || ExtentList.read(blocks, segment).extents().stream()
                            .anyMatch(extent -> touches(tablespace, extent.rdba(), extent.blocks()));
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            // With its extent map unreadable in a damaged tablespace, it cannot be shown to be clear.
            return true;
        }
    }

    private boolean touches(Tablespace tablespace, int rdba, long count) {
        Datafile file = tablespace.find(rdba);
        return file != null
                && damaged.intersects(
                        new BlockRange(file.number(), file.header().blockNumber(rdba), count));
    }
}
