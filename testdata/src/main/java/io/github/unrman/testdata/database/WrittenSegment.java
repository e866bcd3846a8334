package io.github.unrman.testdata.database;

import io.github.unrman.testdata.block.RowAddress;
import io.github.unrman.testdata.storage.Segment;
import io.github.unrman.testdata.storage.WrittenBlock;
import io.github.unrman.testdata.value.RowIds;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where the rows of a table or partition went. Rows are numbered as they were added; the first million are known. */
public final class WrittenSegment {
    private final String name;
    private final int objectId;
    private final @Nullable Segment segment;
    private final List<Integer> blocks;
    private final long rowCount;
    private final RowLocations locations;
    private final Map<String, Segment> helpers;

    WrittenSegment(
            String name,
            int objectId,
            @Nullable Segment segment,
            List<Integer> blocks,
            long rowCount,
            RowLocations locations,
            Map<String, Segment> helpers) {
        this.helpers = helpers;
        this.name = name;
        this.objectId = objectId;
        this.segment = segment;
        this.blocks = blocks;
        this.rowCount = rowCount;
        this.locations = locations;
    }

    /** The name of the table or partition. */
    public String name() {
        return name;
    }

    public int objectId() {
        return objectId;
    }

    /** The id that the blocks carry. */
    public int dataObjectId() {
        return segment().dataObjectId();
    }

    /** Rows that are not deleted. */
    public long rowCount() {
        return rowCount;
    }

    public WrittenBlock header() {
        return segment().header();
    }

    public int extentCount() {
        return segment().extentCount();
    }

    /** The blocks that hold row pieces, in the order of the extent map; or the leaves of an index-organized table. */
    public List<WrittenBlock> blocks() {
        return blocks.stream().map(address -> segment().space().block(address)).toList();
    }

    /** The block that holds the head of the row. */
    public WrittenBlock blockOf(long row) {
        return segment().space().block(RowAddress.block(locations.get(row)));
    }

    public int slotOf(long row) {
        return RowAddress.slot(locations.get(row));
    }

    public String rowId(long row) {
        WrittenBlock block = blockOf(row);
        int file = block.file().bigfile() ? 0 : block.file().relativeNumber();
        return RowIds.text(dataObjectId(), file, block.number(), slotOf(row));
    }

    /** The segment of a LOB column. Its first block in use is an old version of a BasicFile. */
    public WrittenSegment lob(String column) {
        return helper(LobColumn.role(column));
    }

    public WrittenSegment lobIndex(String column) {
        return helper(LobColumn.indexRole(column));
    }

    public WrittenSegment overflow() {
        return helper(PartWriter.OVERFLOW);
    }

    private WrittenSegment helper(String role) {
        Segment helper = Objects.requireNonNull(helpers.get(role), () -> name + " has no " + role);
        return new WrittenSegment(
                role, helper.objectId(), helper, helper.formattedBlocks(), 0, new RowLocations(), Map.of());
    }

    private Segment segment() {
        return Objects.requireNonNull(segment, () -> name + " has no segment");
    }
}
