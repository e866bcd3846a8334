package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockSearch;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The first encrypted blocks of each kind in a datafile. */
final class EncryptedSample implements BlockSearch {
    static final int MAX_SEEN = 8192;

    private static final int OF_EACH_KIND = 16;
    private static final int FIRST_WINDOW = 256;

    private final List<Block> bitmapped = new ArrayList<>();
    private final List<Block> otherHeaders = new ArrayList<>();
    final List<Block> data = new ArrayList<>();
    private final List<Block> others = new ArrayList<>();
    private int seen;

    private EncryptedSample() {}

    static EncryptedSample of(BlockSource blocks, Datafile file) {
        EncryptedSample sample = new EncryptedSample();
        long end = file.header().blocks() + 1;
        for (long first = 2, count = FIRST_WINDOW; first < end && !sample.satisfied(); first += count, count *= 2) {
            blocks.scanAll(List.of(new BlockRange(file.number(), first, Math.min(count, end - first))), sample);
        }
        return sample;
    }

    /** The blocks that start with 16 zeros. Real ASSM blocks do; other segment headers have the same fields there. */
    List<Block> withZeroHeads() {
        return bitmapped.isEmpty() ? otherHeaders : bitmapped;
    }

    List<Block> all() {
        return Stream.of(bitmapped, otherHeaders, data, others)
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void look(Datafile file, long number, Block block) {
        if (CacheHeader.isEncrypted(block) && !CacheHeader.isMarkedCorrupt(block) && !satisfied()) {
            seen++;
            List<Block> kind = switch (CacheHeader.type(block)) {
                case BlockType.LEVEL_1_BITMAP, BlockType.LEVEL_2_BITMAP, BlockType.ASSM_SEGMENT_HEADER -> bitmapped;
                case BlockType.MSSM_SEGMENT_HEADER,
                        BlockType.MSSM_SEGMENT_HEADER_WITH_GROUPS,
                        BlockType.ROLLBACK_SEGMENT_HEADER,
                        BlockType.UNDO_SEGMENT_HEADER -> otherHeaders;
                case BlockType.DATA -> data;
                default -> others;
            };
            if (kind.size() < OF_EACH_KIND) {
                kind.add(block.copy());
            }
        }
    }

    @Override
    public boolean satisfied() {
        return seen >= MAX_SEEN || (withZeroHeads().size() >= OF_EACH_KIND / 2 && data.size() == OF_EACH_KIND);
    }
}
