package io.github.unrman.model.schema;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A view.
 *
 * @param query in which a name with no owner is one of the view's owner
 * @param columnComments by column name
 */
public record View(
        ObjectName name,
        List<String> columns,
        String query,
        boolean editioning,
        @Nullable String comment,
        Map<String, String> columnComments)
        implements SchemaObject {}
