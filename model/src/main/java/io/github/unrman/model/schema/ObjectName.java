package io.github.unrman.model.schema;

/** An owner and a name, as the dictionary spells them, with no quotes. */
public record ObjectName(String owner, String name) {}
