package io.github.unrman.internal.output;

import java.io.Serializable;

/** Where rows come from. The container is empty where there is none. */
public record TableOrigin(String database, long dbid, String container, String table) implements Serializable {
    @Override
    public String toString() {
        return container.isEmpty() ? table : container + "." + table;
    }
}
