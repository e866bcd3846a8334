package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.block.space.Extent;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.function.Consumer;

/**
 * Reads the SecureFiles of one column that are outside their rows. No page was ever seen, so its count of used bytes is
 * taken to be the field whose values add up to the LOB's length. It serves one thread.
 */
final class SecureFile {
    // Counted from the LOB's id, as redo has them.
    private static final int SKIPPED = 18;
    private static final int USED = 40;

    /** Where in a page's header the count is, once a LOB has left only one place; until then -1. */
    private int usedAt = -1;

    void copy(LobPlace place, LobId id, Inode.Extents inode, LobOutput out) {
        out.expect(inode.length());
        Tablespace tablespace = place.tablespaceOf(id, inode.extents().get(0).rdba(), LobPage::ofSecureFile);
        Consumer<Consumer<LobPage>> pages = visitor -> {
            for (Extent extent : inode.extents()) {
                for (int block = 0; block < extent.blocks(); block++) {
                    visitor.accept(place.page(
                            tablespace, extent.rdba() + block, id, LobPlace.ANY_PAGE, LobPage::ofSecureFile));
                }
            }
        };
        int field = usedAt >= 0 ? usedAt : findUsedCount(pages, inode.length());
        long[] copied = {0};
        pages.accept(page -> {
            int used = used(page, field);
            copied[0] += used;
            requireLength(used > 0 && copied[0] <= inode.length());
            out.write(page.content().data(), page.content().offset(), used);
        });
        requireLength(copied[0] == inode.length());
    }

    /** Fields that add up alike must agree in every page. */
    private int findUsedCount(Consumer<Consumer<LobPage>> pages, long length) {
        long[] sums = new long[LobPage.SECURE_CONTENT];
        long[] hashes = new long[sums.length];
        pages.accept(page -> {
            for (int at = LobId.SIZE; at < sums.length; at += 2) {
                int used = used(page, at);
                sums[at] += used > 0 ? used : length + 1;
                hashes[at] = hashes[at] * 0x9E3779B97F4A7C15L + used;
            }
        });
        int found = -1;
        int fitting = 0;
        for (int at = LobId.SIZE; at < sums.length; at += 2) {
            if (sums[at] == length) {
                requireLength(found < 0 || hashes[found] == hashes[at]);
                found = at;
                fitting++;
            }
        }
        requireLength(found >= 0);
        usedAt = fitting == 1 ? found : -1;
        return found;
    }

    /** 0 if the field cannot be this page's count, or the page skips a part of its content. */
    private static int used(LobPage page, int at) {
        Block header = page.header();
        int used = at + 2 <= header.size() ? header.u16(at) : 0;
        boolean skips = used > 0 && (at == USED || at == USED + 2) && header.u16(SKIPPED) != 0;
        return skips || used > page.content().size() ? 0 : used;
    }

    private static void requireLength(boolean right) {
        if (!right) {
            throw new UnreadableLob(
                    "it is a SecureFile whose pages do not add up to its length, whose layout is not known");
        }
    }
}
