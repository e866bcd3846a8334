package io.github.unrman;

import io.github.unrman.internal.load.Loader;
import io.github.unrman.model.LoadMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where in a running database rows go, and how. */
public final class LoadOptions extends OptionBuilder<LoadOptions> {

    /** The defaults, which create each table under its own name. */
    public LoadOptions() {}

    /** What becomes of a table that exists. */
    public LoadOptions mode(LoadMode mode) {
        return with(Loader.MODE, mode);
    }

    /** The table as {@code [SCHEMA.]NAME}, or for many tables their schema, by the target's rules for names; or null. */
    public LoadOptions into(@Nullable String name) {
        return with(Loader.INTO, name);
    }

    /** The columns by which rows are matched, in place of the primary key. Each entry is a name, or several with commas. */
    public LoadOptions key(List<String> columns) {
        return with(Loader.KEY, List.copyOf(columns));
    }

    /** Reads and checks the rows, and changes nothing. */
    public LoadOptions dryRun(boolean dryRun) {
        return with(Loader.DRY_RUN, dryRun);
    }

    /** SQL to run in the load's transaction, before the rows. */
    public LoadOptions preSql(String script) {
        return with(Loader.PRE_SQL, script);
    }

    /** SQL to run in the load's transaction, after the rows. */
    public LoadOptions postSql(String script) {
        return with(Loader.POST_SQL, script);
    }
}
