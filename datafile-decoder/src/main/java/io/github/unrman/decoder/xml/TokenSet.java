package io.github.unrman.decoder.xml;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The rows of one pair of XDB's token tables, X$QN and X$NM, by id. */
public record TokenSet(Map<Long, Name> names, Map<Long, String> namespaces) implements Serializable {
    /** An element's or attribute's. */
    public record Name(long namespace, String local, boolean attribute) implements Serializable {}

    /** How a column chooses among several sets is not known, so an id counts only if all that have it agree. */
    static TokenSet agreed(Collection<TokenSet> sets) {
        return new TokenSet(agreed(sets, TokenSet::names), agreed(sets, TokenSet::namespaces));
    }

    private static <T> Map<Long, T> agreed(Collection<TokenSet> sets, Function<TokenSet, Map<Long, T>> table) {
        Map<Long, T> all = new HashMap<>();
        sets.forEach(set -> all.putAll(table.apply(set)));
        for (TokenSet set : sets) {
            table.apply(set)
                    .forEach((id, own) -> all.computeIfPresent(id, (same, kept) -> kept.equals(own) ? kept : null));
        }
        return all;
    }
}
