package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import io.github.unrman.decoder.transaction.Settler;
import io.github.unrman.decoder.transaction.UndoCatalog;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of LOBs by address, for one row at a time, and notes what puts that row in doubt. One thread's. */
final class LobBlocks {
    private static final int CACHED_LEAVES = 16;

    private record Settled(Block stored, SettledBlock leaf) {}

    private final @Nullable Settled[] leaves = new Settled[CACHED_LEAVES];
    private final SegmentSource source;
    private final BlockSource blocks;
    private final long moment;
    private final Settler settler;
    private int doubts;

    LobBlocks(SegmentSource source, long moment, @Nullable UndoCatalog undo) {
        this.source = source;
        blocks = source.blocks();
        settler = new Settler(blocks, moment, undo);
        this.moment = moment;
    }

    SegmentSource source() {
        return source;
    }

    /** Starts on a row that has these {@link Cells} doubts. */
    void startRow(int rowDoubts) {
        doubts = rowDoubts;
    }

    int doubts() {
        return doubts;
    }

    void doubt(int doubt) {
        doubts |= doubt;
    }

    /** Reads a block that must be there. */
    Block read(Tablespace tablespace, int rdba) {
        Datafile file = tablespace.find(rdba);
        if (file == null) {
            throw new LostRow("its LOB continues in " + tablespace.absence(rdba), false);
        }
        long number = file.header().blockNumber(rdba);
        Block block;
        try {
            block = blocks.read(file, number);
        } catch (DamagedBlock e) {
            throw lost(tablespace, rdba, "cannot be read: " + e.getMessage(), false);
        }
        // With no dictionary, the moment was chosen without regard to this file.
        if (!tablespace.frozen() && file.header().checkpoint().scn() < moment) {
            doubt(Cells.NEWER);
        }
        if (block == null) {
            throw lost(tablespace, rdba, "is missing", doubts != 0);
        }
        if (CacheHeader.isMarkedCorrupt(block)) {
            throw lost(tablespace, rdba, "Oracle marked corrupt, as it does after recovering a NOLOGGING load", false);
        }
        Tablespace.requireClear(file, number, block);
        return block;
    }

    /** A block if it is there and intact. */
    @Nullable
    Block probe(Tablespace tablespace, int rdba) {
        return blocks.readIfSound(tablespace.find(rdba), rdba);
    }

    boolean isNewer(Tablespace tablespace, long scn) {
        return !tablespace.frozen() && scn > moment;
    }

    /** Judges the transactions of an index leaf. The bytes of the result are the leaf without those that are open. */
    SettledBlock settle(Tablespace tablespace, Block leaf) {
        // A leaf has no row pieces to show which transactions count, so all are judged.
        Function<Block, Pieces> none = bytes -> new Pieces(bytes, new int[0][]);
        int place = Math.floorMod(CacheHeader.rdba(leaf), CACHED_LEAVES);
        Settled known = leaves[place];
        if (known == null || !known.stored().equals(leaf)) {
            known = new Settled(leaf, settler.settleLeaf(tablespace, leaf, Set.of(), none, true));
            leaves[place] = known;
        }
        return known.leaf();
    }

    /** The loss of a row whose LOB finds something else in a block. */
    LostRow mismatch(Tablespace tablespace, int rdba, Block found, String what) {
        return lost(tablespace, rdba, "is not " + what, doubts != 0 || isNewer(tablespace, CacheHeader.scn(found)));
    }

    private static LostRow lost(Tablespace tablespace, int rdba, String problem, boolean inFlux) {
        Datafile file = tablespace.fileOf(rdba);
        return new LostRow(
                "its LOB continues in " + file.describe(file.header().blockNumber(rdba)) + ", which " + problem,
                inFlux);
    }
}
