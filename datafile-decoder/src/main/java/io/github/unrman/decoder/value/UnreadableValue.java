package io.github.unrman.decoder.value;

import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import org.jspecify.annotations.Nullable;

/** Why a stored value gives none. It may be thrown to end the decoding of that value, or kept to mark many. */
public final class UnreadableValue extends RuntimeException {
    static final Remedy AS_BYTES = Remedy.use(Setting.COLUMN_TYPE, "NAME=bytes", "to keep it as stored");

    private static final long serialVersionUID = 1L;

    private final @Nullable Remedy remedy;

    UnreadableValue(String cause) {
        this(cause, null);
    }

    /** The cause is worded to follow "the stored value". */
    public UnreadableValue(String cause, @Nullable Remedy remedy) {
        super(cause, null, false, false);
        this.remedy = remedy;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    /** What would keep the value. */
    public @Nullable Remedy remedy() {
        return remedy;
    }
}
