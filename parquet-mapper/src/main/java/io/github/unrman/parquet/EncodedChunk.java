package io.github.unrman.parquet;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;

/**
 * A column chunk that does not yet know its place in a file.
 *
 * @param parts page headers and bodies, in file order
 * @param dictionarySize the bytes of the dictionary page and its header, or zero
 */
record EncodedChunk(List<ByteBuffer> parts, long dictionarySize, ColumnMetaData metadata) {
    ColumnChunk placedAt(long offset) {
        ColumnMetaData placed = metadata.deepCopy().setData_page_offset(offset + dictionarySize);
        if (dictionarySize > 0) {
            placed.setDictionary_page_offset(offset);
        }
        return new ColumnChunk(0).setMeta_data(placed);
    }
}
