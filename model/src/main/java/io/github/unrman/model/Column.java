package io.github.unrman.model;

import java.io.Serializable;

/** An exported column: its name, its type in Oracle, and the type that it is written as. */
public record Column(String name, OracleType oracleType, ColumnType type) implements Serializable {}
