package io.github.unrman.testdata.capture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The rows that SQL saw in one table, in no order. */
public record Answer(List<String> columns, List<Kind> kinds, List<List<@Nullable Object>> rows) {
    public static Answer read(Path file) throws IOException {
        List<List<String>> lines = Capture.fields(file);
        if (lines.size() < 2) {
            throw new IOException(file + " lacks its two heading lines");
        }
        List<Kind> kinds = lines.get(1).stream()
                .map(kind -> Kind.valueOf(kind.toUpperCase(Locale.ROOT)))
                .toList();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (List<String> fields : lines.subList(2, lines.size())) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int column = 0; column < kinds.size(); column++) {
                String field = fields.get(column);
                row.add(field.equals("NULL") ? null : kinds.get(column).parse(field));
            }
            rows.add(row);
        }
        return new Answer(lines.get(0), kinds, rows);
    }
}
