package io.github.unrman.model.schema;

import org.jspecify.annotations.Nullable;

/**
 * Another name for an object. A public synonym's owner is PUBLIC.
 *
 * @param target its owner is empty if the synonym names none
 * @param link the database link that leads to the target
 */
public record Synonym(
        ObjectName name, ObjectName target, @Nullable String link) implements SchemaObject {}
