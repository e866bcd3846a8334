package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class HostileBlocksTest {
    @Test
    void theUnchangedDatabaseIsRead() {
        assertThat(BlockFuzzer.refusals(new byte[0])).isZero();
        assertThat(SearchedLayoutsFuzzer.refusals(new byte[0])).isZero();
    }

    @Test
    void changesUnderARepairedChecksumEndInRowsOrARefusal() {
        int refusals = 0;
        int inSearches = 0;
        for (int seed = 0; seed < Integer.getInteger("unrman.seeds", 150); seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            ByteBuffer edits = ByteBuffer.wrap(new byte[5 * (1 + random.nextInt(12))]);
            while (edits.hasRemaining()) {
                // Headers and directories lie at the start of a block, and rows at its end.
                int offset = random.nextBoolean() ? random.nextInt(320) : 0xFFFF - random.nextInt(1500);
                int value = random.nextInt(3) == 0 ? random.nextInt(-2, 2) : random.nextInt(256);
                edits.putChar((char) random.nextInt()).putChar((char) offset).put((byte) value);
            }
            refusals += BlockFuzzer.refusals(edits.array());
            inSearches += SearchedLayoutsFuzzer.refusals(edits.array());
        }
        assertThat(refusals).isPositive();
        assertThat(inSearches).isPositive();
    }
}
