package io.github.unrman.model;

import java.io.Serializable;

/**
 * An exported column: its name, its type in Oracle, and the type that it is written as.
 *
 * @param typeChosen whether the user asked for that type. Only then may a NUMBER's text be an infinity, which a cast would reject
 */
public record Column(String name, OracleType oracleType, ColumnType type, boolean typeChosen) implements Serializable {
    public Column(String name, OracleType oracleType, ColumnType type) {
        this(name, oracleType, type, false);
    }

    public Column named(String other) {
        return new Column(other, oracleType, type, typeChosen);
    }
}
