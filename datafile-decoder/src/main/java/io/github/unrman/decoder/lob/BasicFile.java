package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobId;
import io.github.unrman.block.lob.LobIndexEntry;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.segment.Tablespace;
import org.jspecify.annotations.Nullable;

/** Reads one BasicFile that is outside its row. Every page must carry the LOB's id and its own number. */
final class BasicFile {
    private static final int MAX_CHUNK_PAGES = 16;

    private final LobBlocks blocks;
    private final LobPlace place;
    private final LobId id;
    private final Inode.Chunks inode;
    private @Nullable IndexEntries entries;
    private Block addresses;
    private int nextAddress;

    private BasicFile(LobBlocks blocks, LobPlace place, LobId id, Inode.Chunks inode, @Nullable IndexEntries entries) {
        this.blocks = blocks;
        this.place = place;
        this.id = id;
        this.inode = inode;
        this.entries = entries;
        addresses = inode.addresses();
    }

    static void copy(LobBlocks blocks, LobPlace place, LobId id, Inode.Chunks inode, LobOutput out) {
        new BasicFile(blocks, place, id, inode, null).copyTo(out);
    }

    /** Copies a LOB whose inode is in the index. One that the index does not list is empty. */
    static void copyThroughIndex(LobBlocks blocks, LobPlace place, LobId id, LobOutput out) {
        IndexEntries entries = place.entriesOf(id);

        LobIndexEntry entry = entries.next();
        blocks.doubt(entries.doubts());
        if (entry != null) {
            if (!entry.first()) {
                throw new LostRow("the LOB index lacks the start of LOB " + id, blocks.doubts() != 0);
            }
            new BasicFile(blocks, place, id, entry.inode(), entries).copyTo(out);
        }
    }

    private void copyTo(LobOutput out) {
        if (inode.pages() == 0) {
            return;
        }
        int chunk = nextChunk();
        Tablespace tablespace = place.tablespaceOf(id, chunk, LobPage::ofBasicFile);
        int capacity = page(tablespace, chunk, 0).content().size();
        if (inode.remainder() > capacity) {
            throw new UnreadableLob("it is a BasicFile whose last page is stated to hold more than a page can");
        }
        out.expect(inode.fullPages() * capacity + inode.remainder());
        long chunkPages = chunkPages(tablespace);
        for (long number = 0; number < inode.pages(); number++) {
            int withinChunk = (int) (number % chunkPages);
            chunk = withinChunk == 0 && number > 0 ? nextChunk() : chunk;
            boolean full = number < inode.fullPages();
            out.write(page(tablespace, chunk + withinChunk, number), full ? capacity : inode.remainder());
        }
    }

    /** The number of the second chunk's first page, which spares the need for a dictionary. */
    private long chunkPages(Tablespace tablespace) {
        int second = inode.pages() > 1 && addresses.size() > Integer.BYTES ? addresses.i32(Integer.BYTES) : 0;
        long pages = second == 0
                ? MAX_CHUNK_PAGES
                : place.page(tablespace, second, id, LobPlace.ANY_PAGE, LobPage::ofBasicFile)
                        .number();
        return Math.max(1, Math.min(pages, MAX_CHUNK_PAGES));
    }

    private LobPage page(Tablespace tablespace, int rdba, long number) {
        LobPage page;
        try {
            page = place.page(tablespace, rdba, id, number, LobPage::ofBasicFile);
        } catch (LostRow e) {
            // A later index entry may name a page that was copied before it was written.
            throw new LostRow(String.valueOf(e.getMessage()), e.inFlux() || (entries != null && entries.doubts() != 0));
        }
        // A change writes new pages, so one that is older than the inode is the inode's, whatever became of the index.
        if (entries != null && page.version() >= inode.version()) {
            blocks.doubt(entries.doubts());
        }
        return page;
    }

    private int nextChunk() {
        if (nextAddress == addresses.size()) {
            entries = entries == null ? place.entriesOf(id) : entries;
            LobIndexEntry entry = entries.next();
            if (entry == null) {
                throw new LostRow("the LOB index lacks a part of LOB " + id, inFlux());
            }
            addresses = entry.data();
            nextAddress = 0;
        }
        int address = addresses.i32(nextAddress);
        nextAddress += Integer.BYTES;
        if (address == 0 && inFlux()) {
            throw new LostRow("LOB " + id + " was being changed", true);
        }
        if (address == 0) {
            throw new UnreadableLob("it is a BasicFile with a hole, whose layout is not known");
        }
        return address;
    }

    private boolean inFlux() {
        return blocks.doubts() != 0 || (entries != null && entries.doubts() != 0);
    }
}
