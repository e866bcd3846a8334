package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Chooses the encoding of each page of one column chunk, and keeps the chunk's dictionary and statistics. */
final class ChunkEncoder {
    /** A dictionary may be this many times as large as a page. */
    private static final int DICTIONARY_PAGES = 4;
    /** How many pages are expected to share the cost of the entries that a full first page brings. */
    private static final int PAGES_SHARING_ENTRIES = 4;

    private final Column column;
    private final Workspace workspace;
    private final ChunkPages pages;
    private final ChunkDictionary dictionary;
    private boolean triesDictionary;
    private long valueCount;
    private long nanCount;
    private @Nullable Bounds bounds;

    ChunkEncoder(Column column, Workspace workspace, int pageBytes) {
        this.column = column;
        this.workspace = workspace;
        pages = new ChunkPages(workspace);
        dictionary = new ChunkDictionary(PageValues.of(column.type()), DICTIONARY_PAGES * pageBytes);
        triesDictionary = FileSchema.leafType(column.type()) != ColumnType.Simple.BOOLEAN;
    }

    long size() {
        return pages.size() + dictionary.entries().byteSize();
    }

    /** Makes a page of the levels, which are in the workspace's body, and the values, which it then forgets. */
    void addPage(int levels, PageValues values, boolean last) {
        Encoding encoding = values.count == 0 ? Encoding.PLAIN : writeValues(values, last);
        valueCount += values.count;
        nanCount += values.nanCount();
        values.truncate(0);
        pages.addData(encoding, levels);
    }

    private Encoding writeValues(PageValues values, boolean last) {
        ByteSink body = workspace.body;
        int start = body.size();
        char[] ids = workspace.ids(values.count);
        triesDictionary = triesDictionary && dictionary.lookUp(values, ids, workspace.keys);
        if (triesDictionary && valueCount > 0) {
            return writeIds(ids, values.count);
        }
        Encoding direct = values.writeDirect(workspace, body);
        if (triesDictionary) {
            if (dictionaryCost(ids, values.count, last) < body.size() - start) {
                body.resize(start);
                return writeIds(ids, values.count);
            }
            triesDictionary = false;
            dictionary.entries().truncate(0);
        }
        widenBounds(values);
        return direct;
    }

    /** The bytes that the first page costs with a dictionary. They are measured in the room after the body. */
    private int dictionaryCost(char[] ids, int count, boolean onlyPage) {
        ByteSink body = workspace.body;
        int start = body.size();
        dictionary.entries().writePlain(body);
        int entryBytes = body.size() - start;
        body.resize(start);
        writeIds(ids, count);
        int idBytes = body.size() - start;
        body.resize(start);
        return idBytes + entryBytes / (onlyPage ? 1 : PAGES_SHARING_ENTRIES);
    }

    private Encoding writeIds(char[] ids, int count) {
        int width = HybridEncoder.width(dictionary.entries().count - 1);
        workspace.body.write(width);
        HybridEncoder.write(ids, count, width, workspace.body);
        return Encoding.RLE_DICTIONARY;
    }

    private void widenBounds(PageValues values) {
        bounds = bounds == null ? values.bounds() : bounds.union(values.bounds());
    }

    EncodedChunk finish() {
        PageValues entries = dictionary.entries();
        if (entries.count > 0) {
            widenBounds(entries);
            entries.writePlain(workspace.body);
            pages.addDictionary(entries.count);
        }
        Statistics statistics = new Statistics().setNull_count(pages.levelCount() - valueCount);
        if (entries instanceof FloatValues) {
            statistics.setNan_count(nanCount);
        }
        if (bounds != null) {
            bounds.describe(statistics);
        }
        return pages.finish(FileSchema.chunkOf(column).setStatistics(statistics));
    }
}
