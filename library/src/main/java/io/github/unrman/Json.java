package io.github.unrman;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.internal.output.JsonWriters;
import java.nio.file.Path;

/** Writes this API's records as JSON, under the names of their components. Types and times are text. */
public final class Json {
    private static final JSON WRITER = JsonWriters.builder(
                    value -> value instanceof Path path ? Locations.text(path) : value.toString(), Path.class)
            .enable(JSON.Feature.PRETTY_PRINT_OUTPUT)
            .build();

    private Json() {}

    /** The text of a record, list or map. */
    public static String of(Object value) {
        return JsonWriters.text(WRITER, value);
    }
}
