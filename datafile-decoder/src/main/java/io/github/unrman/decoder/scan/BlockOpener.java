package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.row.PieceLayout;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.Segment;
import io.github.unrman.decoder.transaction.Settler;
import io.github.unrman.model.Refusal;
import org.jspecify.annotations.Nullable;

/** Turns the claimed blocks of a scan into settled pieces, in scan order or by address. It serves one thread. */
final class BlockOpener {
    private static final int CACHED_BLOCKS = 64;

    private record Cached(Datafile file, int rdba, SettledBlock block) {}

    private final RowScan scan;
    private final BlockSource blocks;
    private final Settler settler;
    private final @Nullable Cached[] cache = new Cached[CACHED_BLOCKS];

    BlockOpener(RowScan scan, BlockSource blocks) {
        this.scan = scan;
        this.blocks = blocks;
        settler = new Settler(scan.moment().scn());
    }

    Segment segment(int index) {
        return scan.maps().get(index).segment();
    }

    boolean holdsRows(int segment, Block block) {
        return TransactionHeader.is(TransactionHeader.TABLE, block)
                && TransactionHeader.dataObjectId(block) == segment(segment).dataObjectId();
    }

    SettledBlock open(int segment, Block block) {
        if (CacheHeader.isMarkedCorrupt(block)) {
            throw new MalformedBlock("Oracle marked it corrupt, as it does after recovering a NOLOGGING load");
        }
        DataHeader header = DataHeader.read(block);
        if (header.compressed()) {
            throw Refusal.input("its blocks are compressed, which is not supported");
        }
        Pieces pieces = PieceLayout.plain(header, rdba -> claimOn(segment, rdba) != null);
        return segment(segment).tablespace().frozen() ? SettledBlock.exact(pieces) : settler.settle(block, pieces);
    }

    /** Reads the block that a row of a segment continues in. */
    SettledBlock follow(int segment, int rdba) {
        ClaimIndex.Entry entry = claimOn(segment, rdba);
        if (entry == null) {
            throw new LostRow("it continues in a block that its segment does not claim", false);
        }
        Datafile file = entry.claim().file();
        int place = Math.floorMod(rdba, CACHED_BLOCKS);
        Cached cached = cache[place];
        if (cached == null || cached.rdba() != rdba || cached.file().number() != file.number()) {
            cached = new Cached(file, rdba, read(entry, file.header().blockNumber(rdba)));
            cache[place] = cached;
        }
        return cached.block();
    }

    private SettledBlock read(ClaimIndex.Entry entry, long number) {
        Datafile file = entry.claim().file();
        try {
            Block block = blocks.read(file, number);
            if (block == null || !holdsRows(entry.segment(), block)) {
                throw new LostRow(
                        "it continues in " + file.describe(number) + ", which is missing",
                        entry.claim().mayBeUnwritten());
            }
            return open(entry.segment(), block);
        } catch (DamagedBlock | MalformedBlock e) {
            throw new LostRow("it continues in " + file.describe(number) + ", and " + e.getMessage(), false);
        }
    }

    private ClaimIndex.@Nullable Entry claimOn(int segment, int rdba) {
        Datafile file = segment(segment).tablespace().find(rdba);
        ClaimIndex.Entry entry =
                file == null ? null : scan.claims().find(file, file.header().blockNumber(rdba));
        return entry != null && entry.segment() == segment ? entry : null;
    }
}
