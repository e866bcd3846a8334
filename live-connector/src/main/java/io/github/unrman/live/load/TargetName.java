package io.github.unrman.live.load;

import java.util.List;
import java.util.stream.Collectors;

/** A table of the target, as its catalog spells it. Its text is SQL. */
public record TargetName(String schema, String name) {
    static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String list(List<String> names) {
        return names.stream().map(TargetName::quoted).collect(Collectors.joining(", "));
    }

    /** Eight characters that stand for it in a name of ours. */
    String digest() {
        return "%08X".formatted(toString().hashCode());
    }

    @Override
    public String toString() {
        return quoted(schema) + "." + quoted(name);
    }
}
