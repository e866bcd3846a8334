package io.github.unrman.model.schema;

/** Something that one CREATE statement makes. */
public sealed interface SchemaObject permits TableSchema, Sequence, View, Synonym, StoredCode {
    ObjectName name();
}
