package io.github.unrman.live.load;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** A table of the target, as its catalog spells it. Its text is SQL. */
public record TargetName(String schema, String name) {
    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String list(List<String> names) {
        return names.stream().map(TargetName::quoted).collect(Collectors.joining(", "));
    }

    /** Twelve characters that stand for it in a name of ours. A hash code would not do: AP and B1 have the same. */
    String digest() {
        UUID md5 = UUID.nameUUIDFromBytes(toString().getBytes(StandardCharsets.UTF_8));
        return "%012X".formatted(md5.getMostSignificantBits() >>> 16);
    }

    @Override
    public String toString() {
        return quoted(schema) + "." + quoted(name);
    }
}
