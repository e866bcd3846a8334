package io.github.unrman;

import io.github.unrman.internal.load.Loader;
import java.util.List;

/**
 * What a load did, or in a dry run would do.
 *
 * @param statements those that change the target, in order
 * @param notes the tables that were left out, and the keys and indexes that a created table did not get
 */
public record LoadResult(List<Loaded> tables, List<String> statements, List<String> notes) {
    /**
     * One table.
     *
     * @param target its name there, as SQL
     * @param updated the rows that an upsert found there already
     */
    public record Loaded(String target, boolean created, long inserted, long updated, ScanResult scan) {}

    static LoadResult of(Loader.Outcome outcome) {
        return new LoadResult(
                outcome.tables().stream()
                        .map(each -> new Loaded(
                                each.table().name().toString(),
                                each.table().created(),
                                each.table().inserted(),
                                each.table().updated(),
                                ScanResult.of(each.outcome())))
                        .toList(),
                outcome.statements(),
                outcome.notes());
    }
}
