package io.github.unrman;

import io.github.unrman.internal.options.CheckReturnValue;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.model.Refusal;
import org.jspecify.annotations.Nullable;

/** Which of a table's committed changes to read. It is immutable: each method gives new options. */
@CheckReturnValue
public final class ChangeOptions {
    final Options options;

    /** The defaults. */
    public ChangeOptions() {
        this(Options.NONE);
    }

    private ChangeOptions(Options options) {
        this.options = options;
    }

    /** The first commit to include. By default it is the first after the backup from which no transaction is cut short. */
    public ChangeOptions from(@Nullable PointInTime from) {
        if (PointInTime.LATEST.equals(from)) {
            throw Refusal.usage("changes cannot start at the latest moment; give an SCN or a time");
        }
        return new ChangeOptions(options.with(Option.FROM, from == null ? null : from.target()));
    }

    /** The last commit to include. */
    public ChangeOptions to(PointInTime to) {
        return new ChangeOptions(options.with(Option.TO, to.target()));
    }

    /** Adds each column again as {@code _BEFORE_NAME}, with an update's old value. */
    public ChangeOptions before(boolean before) {
        return new ChangeOptions(options.with(Option.BEFORE, before));
    }
}
