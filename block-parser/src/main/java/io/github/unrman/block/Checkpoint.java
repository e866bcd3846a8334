package io.github.unrman.block;

import java.io.Serializable;
import java.time.LocalDateTime;

/** A moment in a database's history. The time is the server's local time. */
public record Checkpoint(long scn, LocalDateTime time) implements Serializable {
    public static Checkpoint read(Block block, int at) {
        return new Checkpoint(Scn.read(block, at), HeaderTime.of(block.u32(at + 8)));
    }
}
