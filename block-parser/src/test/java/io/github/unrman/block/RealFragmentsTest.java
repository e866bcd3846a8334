package io.github.unrman.block;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.block.space.Extent;
import io.github.unrman.block.space.ExtentMap;
import io.github.unrman.block.space.HighWaterMark;
import io.github.unrman.block.space.SegmentHeader;
import io.github.unrman.block.undo.TransactionTable;
import io.github.unrman.block.undo.UndoBlock;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Published parts of 11.2 SYSTEM blocks, set into otherwise empty blocks. */
class RealFragmentsTest {
    private static byte[] hex(Stream<String> lines) {
        return HexFormat.of().parseHex(lines.collect(Collectors.joining()).replace(" ", ""));
    }

    /** The lines that start with an offset in the given range. */
    private static byte[] undoFragment(int type, int from, int to) throws IOException {
        byte[] bytes = new byte[8192];
        ByteBuffer block = ByteBuffer.wrap(bytes).put(0, (byte) type);
        for (String line : Files.readAllLines(Corpus.path("format/hexdumps/fragments-undo-11g.txt"))) {
            int offset = line.startsWith("#") ? -1 : Integer.parseInt(line.substring(0, line.indexOf(':')));
            if (offset >= from && offset < to) {
                block.put(offset, hex(Stream.of(line.substring(line.indexOf(':') + 1))));
            }
        }
        return bytes;
    }

    @Test
    void theSegmentHeaderOfBootstrap() throws IOException {
        byte[] start = hex(Files.readAllLines(Corpus.path("format/hexdumps/fragments-system-11g.txt")).stream()
                .skip(3)
                .limit(4));
        SegmentHeader header = SegmentHeader.read(Block.of(Arrays.copyOf(start, 8192), false));
        assertThat(header.map()).isEqualTo(new ExtentMap(59, 0, List.of(new Extent(0x00400209, 7))));
        assertThat(header.highMark()).isEqualTo(new HighWaterMark(0, 3, 0x0040020C));
    }

    @Test
    void theSystemRollbackSegmentsTransactionTable() throws IOException {
        byte[] block = undoFragment(BlockType.ROLLBACK_SEGMENT_HEADER, 4168, 8192);
        ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN).putShort(44, (short) 4128);
        TransactionTable table = TransactionTable.read(Block.of(block, false));
        assertThat(table.slot(0)).isEqualTo(new TransactionTable.Slot(0x13, 0x129275, TransactionTable.FINISHED));
        assertThat(table.slot(1)).isEqualTo(new TransactionTable.Slot(0x13, 0x129279, TransactionTable.FINISHED));
    }

    @Test
    void anUndoBlocksIndex() throws IOException {
        byte[] block = undoFragment(BlockType.UNDO, 28, 29);
        // The records were not published, and zeros in their place would be damage.
        Arrays.fill(block, 6388, 8188, (byte) 1);
        UndoBlock undo = UndoBlock.read(Block.of(block, false));
        assertThat(List.of(undo.sequence(), undo.recordCount())).containsExactly(0x1b, 8);
        assertThat(undo.recordBytes(8).offset()).isEqualTo(6388);
        assertThat(undo.recordBytes(1).offset() + undo.recordBytes(1).size()).isEqualTo(8188);
    }
}
