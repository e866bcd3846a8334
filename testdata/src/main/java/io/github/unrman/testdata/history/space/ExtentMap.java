package io.github.unrman.testdata.history.space;

import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.BlockType;
import io.github.unrman.testdata.history.change.Bytes;
import io.github.unrman.testdata.history.change.Dialect;
import java.util.List;
import java.util.stream.IntStream;

/** The list of extents in a segment header. Segments here never outgrow it. */
public record ExtentMap(Bytes header) {
    private static final int TOTALS = 36;
    private static final int MAP_END = 44;
    private static final int ENTRY_BYTES = 8;

    public List<Run> extents() {
        return IntStream.range(0, header.u32(start()))
                .mapToObj(i -> new Run(header.u32(entry(i)), header.u32(entry(i) + 4)))
                .toList();
    }

    public void setExtents(List<Run> extents) {
        header.zero(entry(0), end()).u32(start(), extents.size());
        header.u32(
                TOTALS, extents.size(), extents.stream().mapToInt(Run::blocks).sum());
        for (int i = 0; i < extents.size(); i++) {
            header.u32(entry(i), extents.get(i).address(), extents.get(i).blocks());
        }
    }

    /** Where the room for entries ends, and an auxiliary map or a transaction table starts. */
    public int end() {
        return BlockFormat.HEADER_BYTES + header.u16(MAP_END);
    }

    /** The field of the change that adds an extent (14.4). No sample of it is known. */
    public static byte[] addition(Dialect dialect, Run extent, int index) {
        return dialect.words(1, extent.address(), extent.blocks(), index);
    }

    boolean full() {
        return entry(header.u32(start()) + 1) > end();
    }

    int dataObjectId() {
        return header.u32(start() + 8);
    }

    void setDataObjectId(int id) {
        header.u32(start() + 8, id);
    }

    private int entry(int index) {
        return start() + 16 + ENTRY_BYTES * index;
    }

    private int start() {
        return header.u8(0) == BlockType.ASSM_HEADER ? 264 : 92;
    }
}
