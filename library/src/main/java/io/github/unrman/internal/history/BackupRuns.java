package io.github.unrman.internal.history;

import io.github.unrman.rman.Inventory;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells one run of RMAN from the next. Each has a copy of datafile 1, though not always as its first file. */
final class BackupRuns {
    /**
     * One of them.
     *
     * @param scn the checkpoint of its datafile 1
     * @param untilScn the last SCN before any file of the next run, or null for the newest
     */
    record Run(String tag, long scn, @Nullable Long untilScn) {}

    private final NavigableMap<Long, String> systemTags = new TreeMap<>();
    private final NavigableMap<Long, String> allTags = new TreeMap<>();

    BackupRuns(Inventory inventory, @Nullable Long dbid) {
        inventory.databases().stream()
                .filter(database -> dbid == null || dbid == database.dbid())
                .flatMap(database -> database.backups().stream())
                .forEach(backup -> backup.datafiles().forEach(file -> {
                    allTags.put(file.checkpoint().scn(), backup.tag());
                    if (file.number() == 1) {
                        systemTags.put(file.checkpoint().scn(), backup.tag());
                    }
                }));
    }

    /** The oldest first. */
    List<Run> all() {
        List<Run> runs = new ArrayList<>();
        systemTags.forEach((scn, tag) -> {
            Long next = systemTags.higherKey(scn);
            runs.add(new Run(tag, scn, next == null ? null : startOf(next, scn, tag) - 1));
        });
        return runs;
    }

    /** A run starts with the first file of its tag or, where tags do not tell, after the longest pause. */
    private long startOf(long system, long earlierSystem, String earlierTag) {
        String tag = systemTags.getOrDefault(system, "");
        NavigableSet<Long> between =
                allTags.subMap(earlierSystem, false, system, true).navigableKeySet();
        if (!tag.equals(earlierTag)) {
            return between.stream()
                    .filter(scn -> tag.equals(allTags.get(scn)))
                    .findFirst()
                    .orElse(system);
        }
        long start = system;
        long longest = 0;
        long previous = earlierSystem;
        for (long scn : between) {
            if (scn - previous > longest) {
                longest = scn - previous;
                start = scn;
            }
            previous = scn;
        }
        return start;
    }
}
