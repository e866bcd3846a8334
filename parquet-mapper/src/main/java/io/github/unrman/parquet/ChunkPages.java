package io.github.unrman.parquet;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** The compressed pages of one column chunk. Each is made from the workspace's body. */
final class ChunkPages {
    /** Compression is worth its time if it saves this part of a page. */
    private static final int WORTHWHILE_SAVING = 7;
    /** After a page that did not shrink, this many get no effort before the next try. */
    private static final int PAGES_BETWEEN_TRIES = 7;

    private final Workspace workspace;
    private final List<ByteBuffer> parts = new ArrayList<>();
    private final List<PageEncodingStats> encodingStats = new ArrayList<>();
    private long levelCount;
    private long size;
    private long uncompressedSize;
    private long dictionarySize;
    private int pagesUntilTry;

    ChunkPages(Workspace workspace) {
        this.workspace = workspace;
    }

    long size() {
        return size;
    }

    long levelCount() {
        return levelCount;
    }

    void addData(Encoding encoding, int levels) {
        if (countPage(PageType.DATA_PAGE, encoding) == 1) {
            pagesUntilTry = 0;
        }
        PageHeader header = new PageHeader(PageType.DATA_PAGE, workspace.body.size(), 0)
                .setData_page_header(new DataPageHeader(levels, encoding, Encoding.RLE, Encoding.RLE));
        add(parts.size(), header, pagesUntilTry == 0);
        if (pagesUntilTry > 0) {
            pagesUntilTry--;
        } else if (header.uncompressed_page_size - header.compressed_page_size
                < header.uncompressed_page_size / WORTHWHILE_SAVING) {
            pagesUntilTry = PAGES_BETWEEN_TRIES;
        }
        levelCount += levels;
    }

    /** Puts the dictionary page before the data pages. */
    void addDictionary(int entries) {
        countPage(PageType.DICTIONARY_PAGE, Encoding.PLAIN);
        PageHeader header = new PageHeader(PageType.DICTIONARY_PAGE, workspace.body.size(), 0)
                .setDictionary_page_header(new DictionaryPageHeader(entries, Encoding.PLAIN));
        long before = size;
        add(0, header, true);
        dictionarySize = size - before;
    }

    private void add(int position, PageHeader header, boolean effort) {
        ByteSink body = workspace.compressor.drain(workspace.body, effort);
        byte[] head = workspace.thrift.serialize(header.setCompressed_page_size(body.size()));
        parts.add(position, ByteBuffer.wrap(head));
        parts.addAll(position + 1, workspace.store.keep(body));
        size += head.length + (long) body.size();
        body.clear();
        uncompressedSize += head.length + (long) header.uncompressed_page_size;
    }

    /** Returns how many such pages there now are. */
    private int countPage(PageType type, Encoding encoding) {
        for (PageEncodingStats stats : encodingStats) {
            if (stats.page_type == type && stats.encoding == encoding) {
                return ++stats.count;
            }
        }
        encodingStats.add(new PageEncodingStats(type, encoding, 1));
        return 1;
    }

    /** Completes the metadata with all that the pages say. */
    EncodedChunk finish(ColumnMetaData metadata) {
        metadata.addToEncodings(Encoding.RLE);
        for (PageEncodingStats stats : encodingStats) {
            if (!metadata.encodings.contains(stats.encoding)) {
                metadata.addToEncodings(stats.encoding);
            }
        }
        metadata.setCodec(workspace.compressor.codec())
                .setEncoding_stats(encodingStats)
                .setNum_values(levelCount)
                .setTotal_compressed_size(size)
                .setTotal_uncompressed_size(uncompressedSize);
        return new EncodedChunk(parts, dictionarySize, metadata);
    }
}
