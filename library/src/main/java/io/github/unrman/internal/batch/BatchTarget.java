package io.github.unrman.internal.batch;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the tables of a batch go. Tables go by their full names. */
public interface BatchTarget {
    /** A table with its plan. One that is done already is not to be written again. */
    record Ready(BatchTables.Member member, BlockPlan plan, boolean done) {}

    /** A target that takes all the rows of each table, in one pass over their blocks. */
    interface OfSinks extends BatchTarget {
        TableSink<?> sink(BatchTables.Member table);

        @Override
        default Map<Integer, Refusal> write(Runner runner, String step, List<Ready> tables) {
            return runner.run(
                    step,
                    tables.stream()
                            .map(table -> new Runner.Job(table.plan(), table.done() ? null : sink(table.member())))
                            .toList());
        }
    }

    /** Takes more tables, before any of them is written. A move to a later SCN may bring new ones. */
    void admit(BatchTables tables);

    /** Writes the tables of a pass, and gives the refusals by their places. */
    Map<Integer, Refusal> write(Runner runner, String step, List<Ready> tables);

    /** Null where LOBs stay in their columns. */
    default Destination.@Nullable LobFiles lobs(BatchTables.Member table) {
        return null;
    }

    /** The tables of a container that have been committed, in this run or in one that it resumes, with their SCNs. */
    Map<String, Long> done(String container);

    /** Takes back a table that is of another SCN than its container has ended at. */
    void withdraw(String table);
}
