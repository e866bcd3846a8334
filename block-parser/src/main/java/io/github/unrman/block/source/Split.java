package io.github.unrman.block.source;

import java.io.Serializable;

/** A share of a scan that one worker can read alone. Only the kind of source that made it can read it. */
public interface Split extends Serializable {
    /** About how many bytes of wanted blocks it holds. */
    long bytes();
}
