package io.github.unrman.model.schema;

import java.math.BigInteger;
import java.util.Set;

/**
 * A sequence.
 *
 * @param next the first value that cannot have been handed out
 * @param cache 0 for none
 */
public record Sequence(
        ObjectName name,
        BigInteger minimum,
        BigInteger maximum,
        BigInteger increment,
        BigInteger next,
        BigInteger cache,
        Set<Property> properties)
        implements SchemaObject {
    /** Each is its own keyword, in the order that Oracle takes them. */
    public enum Property {
        CYCLE,
        ORDER,
        KEEP,
        SCALE,
        EXTEND,
        SESSION
    }
}
