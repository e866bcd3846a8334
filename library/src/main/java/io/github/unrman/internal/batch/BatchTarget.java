package io.github.unrman.internal.batch;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.TableSink;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the tables of a batch go. Tables go by their full names. */
public interface BatchTarget {
    /** Takes more tables, before any of them gets a sink. A move to a later SCN may bring new ones. */
    void admit(BatchTables tables);

    TableSink<?> sink(BatchTables.Member table);

    /** Null where LOBs stay in their columns. */
    Destination.@Nullable LobFiles lobs(BatchTables.Member table);

    /** The tables of a container that have been committed, in this run or in one that it resumes, with their SCNs. */
    Map<String, Long> done(String container);

    /** Takes back a table that is of another SCN than its container has ended at. */
    void withdraw(String table);
}
