package io.github.unrman;

import io.github.unrman.internal.options.Option;
import io.github.unrman.model.Refusal;
import org.jspecify.annotations.Nullable;

/** Which of a table's committed changes to read. */
public final class ChangeOptions extends OptionBuilder<ChangeOptions> {

    /** The defaults. */
    public ChangeOptions() {}

    /** The first commit to include. By default it is the first after the backup from which no transaction is cut short. */
    public ChangeOptions from(@Nullable PointInTime from) {
        if (PointInTime.LATEST.equals(from)) {
            throw Refusal.usage("changes cannot start at the latest moment; give an SCN or a time");
        }
        return with(Option.FROM, from == null ? null : from.target());
    }

    /** The last commit to include. */
    public ChangeOptions to(PointInTime to) {
        return with(Option.TO, to.target());
    }

    /** Adds each column again as {@code _BEFORE_NAME}, with an update's old value. */
    public ChangeOptions before(boolean before) {
        return with(Option.BEFORE, before);
    }
}
