package io.github.unrman.internal.query;

import io.github.unrman.internal.names.Names;
import io.github.unrman.model.Refusal;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query. Names are as the dictionary spells them.
 *
 * @param table the parts of the name after FROM
 * @param limit the most rows, or {@link Long#MAX_VALUE}
 * @param countName the heading of COUNT(*), which takes the place of the items; or null
 */
public record Select(
        List<String> table,
        List<Item> items,
        @Nullable Condition where,
        long limit,
        @Nullable String countName) {
    /** A column, or a function of one, and the name that it gets. */
    public record Item(Operand.Variable value, String name) implements Serializable {
        /** No column has an empty name. */
        public static final Item STAR = new Item(new Operand.Name(""), "");

        public String column() {
            return value.column();
        }
    }

    public String tableName() {
        return Names.dotted(table.toArray(String[]::new));
    }

    /** Refuses to run on another table than the one after FROM. */
    public void requireTable(String owner, List<String> names) {
        boolean sameOwner = table.size() == 1 || table.get(table.size() - 2).equals(owner);
        if (!sameOwner || !names.contains(table.get(table.size() - 1))) {
            throw Refusal.usage("the query is of another table, " + tableName());
        }
    }
}
