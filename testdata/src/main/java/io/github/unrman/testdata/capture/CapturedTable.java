package io.github.unrman.testdata.capture;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * One table in one backup.
 *
 * @param sources the folders of the backup and of its parents
 * @param name OWNER.NAME
 * @param answers files by SCN; a table that did not change has one, under {@link #ANY_SCN}
 */
public record CapturedTable(String backup, List<Path> sources, String name, NavigableMap<Long, Path> answers) {
    public static final long ANY_SCN = -1;

    public boolean isBusy() {
        return !answers.containsKey(ANY_SCN);
    }

    /** Whether it is stored in a way that no public source describes, so that a refusal is right too. */
    public boolean hasUnknownLayout() {
        return name.contains(".UNKNOWN_");
    }

    /** The answers of which one holds the rows as of an SCN; none if it lies outside those saved. */
    public List<Path> answersAsOf(long scn) {
        Path exact = answers.get(isBusy() ? scn : ANY_SCN);
        if (exact != null) {
            return List.of(exact);
        }
        Map.Entry<Long, Path> before = answers.lowerEntry(scn);
        Map.Entry<Long, Path> after = answers.higherEntry(scn);
        return before == null || after == null ? List.of() : List.of(before.getValue(), after.getValue());
    }
}
