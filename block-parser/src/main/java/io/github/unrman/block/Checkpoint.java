package io.github.unrman.block;

import java.io.Serializable;
import java.time.Duration;
import java.time.LocalDateTime;

/** A moment in a database's history. The time is the server's local time. */
public record Checkpoint(long scn, LocalDateTime time) implements Serializable {
    /** How far the checkpoints of one backup are taken to lie apart at most, where tags cannot tell. */
    public static final Duration ONE_BACKUP = Duration.ofHours(12);

    /** The time, for a message. */
    public String timeText() {
        return time.toString().replace('T', ' ');
    }

    public static Checkpoint read(Block block, int at) {
        return new Checkpoint(Scn.read(block, at), HeaderTime.of(block.u32(at + 8)));
    }
}
