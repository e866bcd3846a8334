package io.github.unrman.redo.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.source.Spool;
import io.github.unrman.model.Refusal;
import org.junit.jupiter.api.Test;

class TemporaryPiecesTest {
    @Test
    void onlyAStreamThatIsLongAndFitsIsCopied() {
        try (TemporaryPieces spool = new TemporaryPieces()) {
            assertThat(spool.ofStream(1 << 20)).isNull();
            assertThat(spool.ofStream(Runtime.getRuntime().maxMemory() + 1)).isNull();
            assertThat(spool.ofStream(32 << 20)).isNotNull();
        }
    }

    @Test
    void logsLeaveHalfOfTheDiskAndGiveUpAPieceThatDoesNotFit() {
        Checkpoint moment = new Checkpoint(1, HeaderTime.of(1));
        LogHeader log = new LogHeader(1, "DB", 0x13000000, 512, false, 2, 1, 1, 1, 1, moment, moment, 1, true);
        byte[] bytes = new byte[40];
        try (TemporaryPieces spool = new TemporaryPieces(200L)) {
            spool.expect(any -> true);
            Spool.Copy first = spool.ofLogs(log);
            Spool.Copy second = spool.ofLogs(log);
            first.append(bytes, 0, 40);
            second.append(bytes, 0, 40);
            second.append(bytes, 0, 40);

            assertThat(first.size()).isEqualTo(40);
            assertThat(second.size()).isZero();
            assertThatThrownBy(() -> second.read(0, bytes, 0, 1)).isInstanceOf(Refusal.class);
        }
    }

    @Test
    void aCopyThatCannotBeWrittenStaysAsItIs() {
        Spool.Copy copy;
        byte[] read = new byte[2];
        try (TemporaryPieces spool = new TemporaryPieces()) {
            copy = spool.ofStream(32 << 20);
            copy.append(new byte[] {1, 2, 3}, 1, 3);
            copy.append(new byte[] {4}, 0, 1);
            copy.read(1, read, 0, 2);
        }
        assertThat(read).containsExactly(3, 4);
        copy.append(read, 0, 2);
        assertThat(copy.size()).isEqualTo(3);
        assertThatThrownBy(() -> copy.read(0, read, 0, 2)).isInstanceOf(Refusal.class);
    }
}
