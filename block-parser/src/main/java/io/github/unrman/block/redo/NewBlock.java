package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.block.undo.Fields;
import io.github.unrman.block.undo.Operation;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * The block that a change makes anew. Its cache header has only its type and address. 13.21 is seen in an archived log
 * of Oracle 23ai and 19.1 in oracdc's records; 26.6 is as OpenLogReplicator reads it.
 */
public final class NewBlock {
    private static final int FORMAT_KIND = 4;
    private static final int BLOCK_IMAGE = 6;
    private static final int DIRECT_WRITE = 0x0B;
    private static final int OWNER = 24;
    private static final int DATA_HEADER = 0x04;
    private static final int DATA_HEADER_SIZE = 56;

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

    /** The SecureFile page that a direct write wrote (26.6). */
    public static Block secureFilePage(RedoRecord change) {
        List<Block> fields = change.fields();
        Block owner = Fields.require(fields, 1);
        Block header = Fields.require(fields, 2);
        if (fields.get(0).u8(0) != BLOCK_IMAGE || owner.u8(0) != DIRECT_WRITE || header.u8(0) != DATA_HEADER) {
            throw new MalformedBlock(
                    "it writes a SecureFile block that is no page of content, which is not understood");
        }
        Block content = Fields.require(fields, 3);
        ByteBuffer block = secureFile(change, owner.i32(OWNER), content.size());
        block.put(
                LobPage.SECURE_CONTENT - DATA_HEADER_SIZE,
                header.slice(0, DATA_HEADER_SIZE).copy().data());
        return Block.of(block.put(LobPage.SECURE_CONTENT, content.data(), content.offset(), content.size()));
    }

    /** A SecureFile page that was formatted in the cache (26.3). The change's fields are not known. */
    public static Block emptySecureFilePage(RedoRecord change) {
        return Block.of(secureFile(change, change.dataObjectId(), 0));
    }

    private static ByteBuffer secureFile(RedoRecord change, int dataObjectId, int contentSize) {
        return start(BlockType.DATA, change, LobPage.SECURE_CONTENT + contentSize + CacheHeader.TAIL_SIZE)
                .put(TransactionHeader.KIND, (byte) LobPage.SECURE_FILE_KIND)
                .putInt(TransactionHeader.DATA_OBJECT_ID, dataObjectId);
    }

    /** An empty data block (13.5, 13.21). It gets its ITL entries as changes name them. */
    public static Block formatted(RedoRecord change) {
        Block field = change.firstField();
        int header = TransactionHeader.ITL;
        ByteBuffer block = start(BlockType.DATA, change, header + DataHeader.SIZE + CacheHeader.TAIL_SIZE + 1);
        int kind = change.operation() == Operation.FORMAT_BLOCK ? field.u8(FORMAT_KIND) : TransactionHeader.TABLE;
        block.put(TransactionHeader.KIND, (byte) kind);
        block.putInt(TransactionHeader.DATA_OBJECT_ID, change.dataObjectId());
        DataHeader.write(block, header, 0, 0, 0);
        return Block.of(block);
    }

    private static ByteBuffer start(int type, RedoRecord change, int size) {
        return change.firstField()
                .allocate(size)
                .put(CacheHeader.TYPE, (byte) type)
                .putInt(CacheHeader.RDBA, change.rdba());
    }
}
