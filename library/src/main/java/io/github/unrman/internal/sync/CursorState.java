package io.github.unrman.internal.sync;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a run cut a live table into ranges of its cursor. It counts only while its snapshot is the current one.
 *
 * @param recipe tells the cursor and the options that the files were written under
 * @param bounds the last is the highest value that was seen
 * @param tie the digest of the rows that had that value
 */
record CursorState(String recipe, List<String> bounds, long tie) {
    private static final String KEY = "unrman.cursor-ranges";

    /** Null unless the table's files are of this recipe. */
    static @Nullable CursorState of(LakeTable table, String recipe) {
        List<String> parts = List.of(table.properties().getOrDefault(KEY, "").split(";", -1));
        return parts.size() >= 3
                        && parts.get(0).equals(table.summary().get(Stamp.COMMIT))
                        && parts.get(1).equals(recipe)
                ? new CursorState(recipe, parts.subList(3, parts.size()), Long.parseLong(parts.get(2)))
                : null;
    }

    @Nullable
    String lastValue() {
        return bounds.isEmpty() ? null : bounds.get(bounds.size() - 1);
    }

    Map<String, String> properties(Stamp snapshot) {
        return Map.of(
                KEY,
                Stream.concat(Stream.of(snapshot.commit(), recipe, Long.toString(tie)), bounds.stream())
                        .collect(Collectors.joining(";")));
    }
}
