package io.github.unrman.decoder.scan;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.LeafDirectory.Share;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.decoder.segment.ClaimIndex;
import io.github.unrman.decoder.segment.ClaimedRange;
import java.util.EnumSet;
import java.util.Set;

/**
 * Narrows down how prefix-compressed leaves share their entries among their prefixes. Oracle means the same in all, and
 * every thread looks at the same leaves, so the result does not depend on how the work is divided.
 */
final class PrefixShares {
    private static final int SEARCHED_BLOCKS = 256;

    private PrefixShares() {}

    static Set<Share> of(RowScan scan, BlockSource blocks) {
        Set<Share> shares = EnumSet.allOf(Share.class);
        int searched = 0;
        for (ClaimIndex.Entry entry : scan.claims().entries()) {
            ClaimedRange claim = entry.claim();
            for (long n = 0; n < claim.count() && shares.size() > 1 && searched < SEARCHED_BLOCKS; n++, searched++) {
                try {
                    Block block = blocks.read(claim.file(), claim.first() + n);
                    if (block != null && TransactionHeader.is(TransactionHeader.INDEX, block)) {
                        LeafDirectory.narrow(shares, IndexBlock.read(block));
                    }
                } catch (DamagedBlock | MalformedBlock e) {
                    // The scan itself reports such a block.
                }
            }
        }
        return shares;
    }
}
