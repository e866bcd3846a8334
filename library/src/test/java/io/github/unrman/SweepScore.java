package io.github.unrman;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What the exports of a sweep gave. */
final class SweepScore {
    static final String WITH_LOGS = "complete logs";
    static final String NO_LOGS = "no logs";
    static final String DAMAGED = "damaged";
    static final String DAMAGED_BUT_VERIFIED = "damaged but verified";

    private static final int CAUSE_LENGTH = 170;

    private final Map<String, long[]> exportsAndRows = new TreeMap<>();
    private final Map<String, List<String>> refusals = new TreeMap<>();
    private final List<String> faults = new ArrayList<>();

    synchronized void count(String group, String backup, boolean gaveRows) {
        long[] counts = exportsAndRows.computeIfAbsent(group + ", " + backup, key -> new long[2]);
        counts[0]++;
        counts[1] += gaveRows ? 1 : 0;
    }

    /** Notes a refusal that complete logs should have spared. Those that differ only in names and numbers are one. */
    synchronized void refusedWithLogs(String where, String message) {
        String cause = message.replaceAll("/\\S+|\\S*APP\\.\\w+|[A-Za-z0-9+/]{18}|\\d[\\d,.]*", "#");
        refusals.computeIfAbsent(cause.substring(0, Math.min(CAUSE_LENGTH, cause.length())), key -> new ArrayList<>())
                .add(where + ": " + message);
    }

    synchronized void fault(String where, String what) {
        faults.add(where + ": " + what);
        System.out.println("FAULT " + where + ": " + what);
    }

    synchronized List<String> faults() {
        return List.copyOf(faults);
    }

    long exports(String group) {
        return sum(group, 0);
    }

    double shareWithRows(String group) {
        return (double) sum(group, 1) / exports(group);
    }

    private synchronized long sum(String group, int place) {
        return exportsAndRows.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(group))
                .mapToLong(entry -> entry.getValue()[place])
                .sum();
    }

    @Override
    public synchronized String toString() {
        StringBuilder text = new StringBuilder();
        refusals.values().forEach(same -> text.append(same.size() + " refused like " + same.get(0) + "\n"));
        exportsAndRows.forEach((kind, counts) -> text.append(
                String.format(Locale.ROOT, "%-44s %,9d exports, %,9d gave rows\n", kind, counts[0], counts[1])));
        return text
                + String.format(
                        Locale.ROOT, "%,d exports, %,d gave rows, %d faults", exports(""), sum("", 1), faults.size());
    }
}
