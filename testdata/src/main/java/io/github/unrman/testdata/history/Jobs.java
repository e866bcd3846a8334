package io.github.unrman.testdata.history;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** The sessions that are open, each with the turns that it has left. */
final class Jobs {
    static final int FOR_EVER = Integer.MAX_VALUE;

    private final Map<Job, Integer> turnsLeft = new LinkedHashMap<>();

    int count() {
        return turnsLeft.size();
    }

    long endless() {
        return turnsLeft.values().stream().filter(turns -> turns > FOR_EVER / 2).count();
    }

    void add(Job job, int turns) {
        turnsLeft.put(job, turns);
    }

    void giveTurn(SplittableRandom random) {
        Job job = Scenario.pick(random, List.copyOf(turnsLeft.keySet()));
        if (turnsLeft.merge(job, -1, Integer::sum) < 0) {
            end(job);
        } else {
            job.turn().run();
        }
    }

    boolean usable(LiveTable table) {
        return table.exists() && turnsLeft.keySet().stream().noneMatch(job -> table.equals(job.locked()));
    }

    /** Ends those that are in the way of DDL on the table. */
    void clear(LiveTable table) {
        List.copyOf(turnsLeft.keySet()).stream()
                .filter(job ->
                        table.equals(job.locked()) || job.session().tables.contains(table))
                .forEach(this::end);
    }

    private void end(Job job) {
        turnsLeft.remove(job);
        job.end().run();
    }
}
