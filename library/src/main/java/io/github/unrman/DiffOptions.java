package io.github.unrman;

import io.github.unrman.internal.diff.TableDiff;
import io.github.unrman.internal.options.Option;
import java.util.List;

/**
 * Which two snapshots of a table to compare, and how.
 *
 * <p>An SCN or a time is met exactly where archived logs reach it, as by {@link OpenOptions#asOf}. Otherwise it stands
 * for the newest backup that is no later.
 */
public final class DiffOptions extends OptionBuilder<DiffOptions> {

    /** The defaults, which still need an earlier moment. */
    public DiffOptions() {}

    /** The earlier moment. */
    public DiffOptions from(PointInTime from) {
        return with(TableDiff.FROM, new TableDiff.Side(null, from.target()));
    }

    /** The earlier moment, as the backup with this tag. */
    public DiffOptions fromTag(String tag) {
        return with(TableDiff.FROM, new TableDiff.Side(tag, null));
    }

    /** The later moment. By default it is the backup that the {@link OpenOptions} choose, which is the newest. */
    public DiffOptions to(PointInTime to) {
        return with(TableDiff.TO, new TableDiff.Side(null, to.target()));
    }

    /** The later moment, as the backup with this tag. */
    public DiffOptions toTag(String tag) {
        return with(TableDiff.TO, new TableDiff.Side(tag, null));
    }

    /** The columns that identify a row, in place of the primary key. Each entry is a name, or several with commas between them. */
    public DiffOptions key(List<String> columns) {
        return with(TableDiff.KEY, List.copyOf(columns));
    }

    /** Adds each column again as {@code _BEFORE_NAME}, with an update's old value. */
    public DiffOptions before(boolean before) {
        return with(Option.BEFORE, before);
    }
}
