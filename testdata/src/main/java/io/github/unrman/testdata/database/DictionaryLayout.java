package io.github.unrman.testdata.database;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The columns of the dictionary tables in one release. */
final class DictionaryLayout {
    private static final Map<Release, Map<String, List<Column>>> RELEASES = load();

    private DictionaryLayout() {}

    /** By the table's name in lower case. */
    static Map<String, List<Column>> of(Release release) {
        return Objects.requireNonNull(RELEASES.get(release));
    }

    private static Map<Release, Map<String, List<Column>>> load() {
        String text;
        try (InputStream in = Objects.requireNonNull(DictionaryLayout.class.getResourceAsStream("dictionary.txt"))) {
            text = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<Release, Map<String, List<Column>>> releases = new EnumMap<>(Release.class);
        Map<String, List<Column>> tables = new TreeMap<>();
        for (Release release : Release.values()) {
            text.lines()
                    .map(line -> line.split(" ", 3))
                    .filter(fields -> fields[0].equals(release.label))
                    .forEach(fields -> tables.put(fields[1], Column.parseAll(fields[2])));
            releases.put(release, new TreeMap<>(tables));
        }
        return releases;
    }
}
