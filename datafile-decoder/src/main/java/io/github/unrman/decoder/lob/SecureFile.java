package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.block.space.Extent;
import io.github.unrman.decoder.segment.Tablespace;

/** Reads one SecureFile that is outside its row. Its pages must carry its id, and add up to its length. */
final class SecureFile {
    private SecureFile() {}

    static void copy(LobPlace place, LobId id, Inode.Extents inode, LobOutput out) {
        out.expect(inode.length());
        Tablespace tablespace = place.tablespaceOf(id, inode.extents().get(0).rdba(), LobPage::ofSecureFile);
        long copied = 0;
        for (Extent extent : inode.extents()) {
            for (int block = 0; block < extent.blocks(); block++) {
                Block content = place.page(
                                tablespace, extent.rdba() + block, id, LobPlace.ANY_PAGE, LobPage::ofSecureFile)
                        .content();
                copied += content.size();
                requireLength(content.size() > 0 && copied <= inode.length());
                out.write(content.data(), content.offset(), content.size());
            }
        }
        requireLength(copied == inode.length());
    }

    private static void requireLength(boolean right) {
        if (!right) {
            throw new UnreadableLob(
                    "it is a SecureFile whose pages do not add up to its length, whose layout is not known");
        }
    }
}
