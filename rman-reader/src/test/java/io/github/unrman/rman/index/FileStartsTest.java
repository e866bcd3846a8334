package io.github.unrman.rman.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.rman.io.DecodedBytes;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.rman.io.StreamCursor;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class FileStartsTest {
    private static final int PAGE = DecodedBytes.PAGE_BYTES;

    @Test
    void aSmallFileAfterOneThatFillsTheRoomIsKeptWhole() {
        FileStarts starts = new FileStarts();
        byte[] page = new byte[PAGE];
        for (int number = 0; number < 1100; number++) {
            Arrays.fill(page, (byte) number);
            starts.add(page, PAGE, number < 1000 ? 0 : 1);
        }
        StreamCache cache = new StreamCache();
        DecodedBytes stream = new DecodedBytes(cache) {
            @Override
            protected long restartBefore(long position) {
                return 0;
            }

            @Override
            protected StreamCursor open(long restart) {
                throw new AssertionError("it is decoded again");
            }
        };
        starts.keepIn(cache, stream);
        for (int number : new int[] {0, 400, 1000, 1099}) {
            assertThat(stream.copy((long) number * PAGE, 1)).containsExactly((byte) number);
        }
    }
}
