package io.github.unrman.testdata.storage;

import java.nio.ByteBuffer;
import java.util.List;

/** A high-water mark. It may point one block past its extent. */
record Mark(int position, int index, Extent extent, int blocksBelow, boolean inHeaderMap) {
    static Mark at(List<Extent> extents, int position) {
        int index = 0;
        int metadata = extents.get(0).metadata();
        while (extents.get(index).end() < position) {
            metadata += extents.get(++index).metadata();
        }
        Extent extent = extents.get(index);
        return new Mark(position, index, extent, position - metadata, extent.mapIndex() == index);
    }

    void write(ByteBuffer block, int at) {
        block.putInt(at, index).putInt(at + 4, position - extent.position() - extent.unlisted());
        block.putInt(at + 8, extent.blocks() - extent.unlisted()).putInt(at + 12, extent.addressAt(position));
        block.putInt(at + 16, inHeaderMap ? 0 : extent.map()).putInt(at + 20, extent.mapIndex());
        block.putInt(at + 28, blocksBelow);
    }
}
