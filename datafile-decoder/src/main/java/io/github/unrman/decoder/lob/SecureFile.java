package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.block.space.Extent;
import java.util.List;

/**
 * Reads the SecureFiles of one column that are outside their rows. No page was ever seen, so its count of used bytes is
 * taken to be the field whose values add up to the LOB's length. It serves one thread.
 */
final class SecureFile {
    /** Known once a LOB has left only one. */
    private int usedField = UsedCounts.NONE;

    private long copied;

    void copy(LobPlace place, LobId id, Inode.Extents inode, LobOutput out) {
        out.expect(inode.length());
        SecureFilePages pages =
                SecureFilePages.around(place, id, inode.extents().get(0).rdba());
        int field = usedField;
        if (field == UsedCounts.NONE) {
            UsedCounts counts = new UsedCounts();
            inode.extents().forEach(extent -> pages.forEach(extent, counts::add));
            field = counts.fieldWithSum(inode.length());
            requireLength(field != UsedCounts.NONE);
            usedField = counts.hasOneFieldWithSum(inode.length()) ? field : UsedCounts.NONE;
        }
        copy(pages, inode.extents(), field, inode.length(), out);
    }

    void copy(LobPlace place, LobId id, Inode.HeaderBlock inode, LobOutput out) {
        out.expect(inode.length());
        SecureFilePages pages = SecureFilePages.around(place, id, inode.rdba());
        HeaderBlockSearch.Reading reading = HeaderBlockSearch.find(pages, inode);
        copy(pages, reading.extents(), reading.usedField(), inode.length(), out);
    }

    private void copy(SecureFilePages pages, List<Extent> extents, int field, long length, LobOutput out) {
        copied = 0;
        for (Extent extent : extents) {
            pages.forEach(extent, page -> {
                int used = UsedCounts.used(page, field);
                copied += used;
                requireLength(used > 0 && copied <= length);
                out.write(page, used);
            });
        }
        requireLength(copied == length);
    }

    private static void requireLength(boolean right) {
        if (!right) {
            throw UnreadableLob.unknown("a SecureFile whose pages do not add up to its length");
        }
    }
}
