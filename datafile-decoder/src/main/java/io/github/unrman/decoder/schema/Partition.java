package io.github.unrman.decoder.schema;

import io.github.unrman.decoder.segment.Segment;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A share of a table's rows with a segment of its own. A table that is not partitioned has one, with no name.
 *
 * @param parent the partition that a subpartition is part of
 * @param segment null while its creation is deferred, which means that it has no rows
 */
public record Partition(
        String name, @Nullable String parent, @Nullable Segment segment) implements Serializable {}
