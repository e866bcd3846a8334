package io.github.unrman.model.schema;

/**
 * PL/SQL, a trigger or a type.
 *
 * @param source all that follows CREATE OR REPLACE, in which a name with no owner is one of its own owner
 * @param disabled only ever true of a trigger
 */
public record StoredCode(ObjectName name, Kind kind, String source, boolean disabled) implements SchemaObject {
    /** The kinds of object that have source text. */
    public enum Kind {
        TYPE,
        PACKAGE,
        FUNCTION,
        PROCEDURE,
        TYPE_BODY,
        PACKAGE_BODY,
        TRIGGER
    }
}
