package io.github.unrman.redo.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
