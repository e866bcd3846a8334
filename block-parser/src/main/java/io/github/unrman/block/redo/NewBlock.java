package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.undo.Fields;
import java.nio.ByteBuffer;
import java.util.List;

/** The block that a change makes anew. Its cache header has only its type and address. */
public final class NewBlock {
    private static final int FORMAT_KIND = 4;

    private NewBlock() {}

    /** What a direct load wrote (19.1). */
    public static Block loaded(RedoRecord change) {
        List<Block> fields = change.fields();
        Block body = Fields.require(fields, 0);
        ByteBuffer block =
                start(Fields.require(fields, 1).u8(0), change, CacheHeader.SIZE + body.size() + CacheHeader.TAIL_SIZE);
        block.put(CacheHeader.SIZE, body.data(), body.offset(), body.size());
        return Block.of(block);
    }

    /** An empty data block (13.5, 13.21). It gets its ITL entries as changes name them. */
    public static Block formatted(RedoRecord change) {
        Block field = change.firstField();
        int header = TransactionHeader.ITL;
        ByteBuffer block = start(BlockType.DATA, change, header + DataHeader.SIZE + CacheHeader.TAIL_SIZE + 1);
        int kind = change.operation() == Operation.FORMAT_BLOCK ? field.u8(FORMAT_KIND) : TransactionHeader.TABLE;
        block.put(TransactionHeader.KIND, (byte) kind);
        block.putInt(TransactionHeader.DATA_OBJECT_ID, change.dataObjectId());
        DataHeader.write(block, header, 0, 0);
        return Block.of(block);
    }

    private static ByteBuffer start(int type, RedoRecord change, int size) {
        return change.firstField()
                .allocate(size)
                .put(CacheHeader.TYPE, (byte) type)
                .putInt(CacheHeader.RDBA, change.rdba());
    }
}
