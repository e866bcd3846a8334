package io.github.unrman.block.undo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.undo.TransactionTable.Slot;
import java.nio.ByteBuffer;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TransactionTableTest {
    /** An automatic undo header whose 34 slots finished in their order, from SCN 100. */
    private static Block header(int area, int magic) {
        Block block = Block.of(new byte[8192], false);
        ByteBuffer bytes = block.buffer().put(0, (byte) BlockType.UNDO_SEGMENT_HEADER);
        bytes.putShort(44, (short) 4080).putShort(area + 30, (short) 33);
        bytes.putShort(area + 32, (short) magic).putShort(area + 36, (short) 104);
        for (int slot = 0, at = area + 104; slot < 34; slot++, at += 40) {
            bytes.putInt(at, 7).putInt(at + 8, 100 + slot).put(at + 16, (byte) 9);
            bytes.putShort(at + 18, (short) (slot == 33 ? -1 : slot + 1));
        }
        return block;
    }

    @Test
    void itIsFoundAtAnyPlaceAndUnderAnyMagic() {
        for (int area = 4100; area <= 6724; area += 4) {
            assertThat(TransactionTable.read(header(area, area)).area()).isEqualTo(area);
        }
    }

    @Test
    void aListThatIsOutOfOrderOrGoesRoundProvesNothing() {
        Block disordered = header(6140, 0xB000);
        disordered.buffer().putInt(6140 + 104 + 8, 500);
        Block round = header(6140, 0xB000);
        round.buffer().putShort(6140 + 104 + 18, (short) 0);
        assertThatThrownBy(() -> TransactionTable.read(disordered)).isInstanceOf(MalformedBlock.class);
        assertThatThrownBy(() -> TransactionTable.read(round)).isInstanceOf(MalformedBlock.class);
    }

    @Test
    void itStaysSoundWhenRedoChangesSlots() {
        Slot ended = new Slot(9, 300, TransactionTable.FINISHED);
        Slot open = new Slot(8, 200, TransactionTable.ACTIVE);
        TransactionTable table = TransactionTable.read(
                TransactionTable.read(header(6140, 0xB000)).with(Map.of(0, ended, 1, open)));
        assertThat(table.slot(0)).isEqualTo(ended);
        assertThat(table.slot(1)).isEqualTo(open);
        assertThat(table.reuseScn()).isEqualTo(300);
    }
}
