package io.github.unrman.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An exported column: its name, its type in Oracle, and the type that it is written as.
 *
 * @param typeChosen whether the user asked for that type. Only then may a NUMBER's text be an infinity, which a cast would reject
 */
public record Column(String name, OracleType oracleType, ColumnType type, boolean typeChosen) implements Serializable {
    public Column(String name, OracleType oracleType, ColumnType type) {
        this(name, oracleType, type, false);
    }

    /** Whether it is a struct or an array. */
    public boolean isNested() {
        return !type.members().isEmpty();
    }

    /** How many columns without members it is made of. */
    public int leafCount() {
        return isNested() ? type.members().stream().mapToInt(Column::leafCount).sum() : 1;
    }

    /** The same column with a change to each of those, which is itself unless it is nested. */
    public Column withLeaves(UnaryOperator<Column> change) {
        if (!isNested()) {
            return change.apply(this);
        }
        List<Column> members = new ArrayList<>();
        for (Column member : type.members()) {
            members.add(member.withLeaves(change));
        }
        ColumnType changed = type instanceof ColumnType.Array
                ? new ColumnType.Array(members.get(0))
                : new ColumnType.Struct(List.copyOf(members));
        return new Column(name, oracleType, changed, typeChosen);
    }

    public Column named(String other) {
        return new Column(other, oracleType, type, typeChosen);
    }
}
