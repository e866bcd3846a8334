package io.github.unrman.decoder.redo.replay;

import io.github.unrman.block.Block;
import io.github.unrman.block.Scn;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.data.Xid;
import io.github.unrman.block.redo.RedoRecord;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.redo.index.Keys;
import io.github.unrman.decoder.redo.index.RedoIndex;
import java.util.List;

/**
 * What the backup and the logs know about the surroundings of a block in some file.
 *
 * @param until the SCN by which a transaction must have ended to count, or {@link Scn#NONE} if all count
 */
public record Surroundings(BlockSource backup, RedoIndex index, int file, long until) implements DataReplay.Context {
    @Override
    public boolean ended(Xid xid, RedoRecord change) {
        return until == Scn.NONE || index.transactions().end(file, xid, change.scn(), until) != null;
    }

    @Override
    public boolean holdsBlockOf(int dataObjectId, int rdba) {
        List<Datafile> files = backup.datafiles();
        List<String> tablespace = files.stream()
                .filter(each -> each.number() == file)
                .map(each -> each.header().tablespaceName())
                .toList();
        return index.madeFor(dataObjectId, Keys.block(file, rdba))
                || files.stream()
                        .filter(each -> tablespace.contains(each.header().tablespaceName())
                                && each.header().holds(rdba))
                        .anyMatch(each -> index.madeFor(dataObjectId, Keys.block(each.number(), rdba))
                                || stores(each, dataObjectId, rdba));
    }

    private boolean stores(Datafile candidate, int dataObjectId, int rdba) {
        try {
            Block block = backup.read(candidate, candidate.header().blockNumber(rdba));
            return block != null && TransactionHeader.isOf(TransactionHeader.TABLE, dataObjectId, block);
        } catch (DamagedBlock e) {
            return false;
        }
    }
}
