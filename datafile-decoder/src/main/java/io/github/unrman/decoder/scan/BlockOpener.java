package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.compression.CompressedBlock;
import io.github.unrman.decoder.row.DeletedRows;
import io.github.unrman.decoder.row.LeafRows;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.row.PieceLayout;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.RowWalker;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.schema.RowLayout;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.ClaimedRange;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.transaction.Settler;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the claimed blocks of a scan into settled pieces, in scan order or by address. It serves one thread. */
final class BlockOpener {
    private static final int CACHED_BLOCKS = 64;

    private record Cached(Datafile file, int rdba, SettledBlock block) {}

    private final RowScan scan;
    private final BlockSource blocks;
    private final Settler settler;

    private final @Nullable Cached[] cache = new Cached[CACHED_BLOCKS];
    /** Empty until a prefix-compressed leaf needs them. */
    private Set<LeafDirectory.Share> prefixShares = Set.of();

    BlockOpener(RowScan scan, BlockSource blocks) {
        this.scan = scan;
        this.blocks = blocks;
        settler = new Settler(blocks, scan.moment().scn(), scan.undo());
    }

    SegmentRef segment(int index) {
        return scan.parts().get(index).map().segment();
    }

    boolean holdsRows(int segment, Block block) {
        int kind = scan.parts().get(segment).index() == null ? TransactionHeader.TABLE : TransactionHeader.INDEX;
        return TransactionHeader.isOf(kind, segment(segment).dataObjectId(), block);
    }

    SettledBlock open(int segment, Block block) {
        return open(segment, block, null);
    }

    /** Opens a block that this walker will be given next. */
    SettledBlock open(int segment, Block block, @Nullable RowWalker next) {
        if (CacheHeader.isMarkedCorrupt(block)) {
            throw new MalformedBlock("Oracle marked it corrupt, as it does after recovering a NOLOGGING load");
        }
        RowLayout index = scan.parts().get(segment).index();
        if (index != null) {

            if (prefixShares.isEmpty() && IndexBlock.read(block).isPrefixed()) {
                prefixShares = PrefixShares.of(scan, blocks);
            }
            Function<Block, Pieces> rows =
                    leaf -> revived(LeafRows.plain(IndexBlock.read(leaf), index.keyColumns(), prefixShares));
            return settler.settleLeaf(segment(segment).tablespace(), block, prefixShares, rows, hasNewerMark(segment));
        }
        DataHeader header = DataHeader.read(block);
        CompressedBlock compressed = header.compressed() ? CompressedBlock.read(header) : null;
        Pieces stored = compressed != null
                ? compressed.expand()
                : PieceLayout.plain(header, rdba -> claimOn(segment, rdba) != null, next);
        return settler.settle(segment(segment).tablespace(), block, revived(stored), hasNewerMark(segment), compressed);
    }

    private Pieces revived(Pieces stored) {
        return scan.options().deleted() ? DeletedRows.revive(stored) : stored;
    }

    private boolean hasNewerMark(int segment) {
        return scan.parts().get(segment).map().headerScn() > scan.moment().scn();
    }

    /** Reads the block that a row of a segment continues in. */
    SettledBlock follow(int segment, int rdba, boolean linksBack) {
        int part = scan.parts().get(segment).continuesIn();
        ClaimIndex.Entry entry = claimOn(part, rdba);
        Datafile holder = segment(part).tablespace().find(rdba);
        // A copy that is older than the moment may hold a piece that has changed since.
        if (entry == null
                && linksBack
                && holder != null
                && holder.header().checkpoint().scn() >= scan.moment().scn()) {
            entry = new ClaimIndex.Entry(
                    new ClaimedRange(holder, holder.header().blockNumber(rdba), 1, 0), part);
        }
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
                        entry.claim().mayBeUnwritten()
                                || (block != null
                                        && CacheHeader.scn(block)
                                                > scan.moment().scn()));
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
