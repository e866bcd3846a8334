package io.github.unrman.testdata.history.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** The SCNs at which each thread moved on to another log. Both threads count their sequences from 15. */
public final class LogSwitches {
    private static final int FIRST_SEQUENCE = 15;

    private final List<List<Long>> bounds = new ArrayList<>();

    public LogSwitches(int threads, int logsPerThread, long firstScn, long nextScn, SplittableRandom random) {
        for (int thread = 1; thread <= threads; thread++) {
            Set<Long> scns = new TreeSet<>(List.of(firstScn, nextScn));
            while (scns.size() <= Math.min(logsPerThread, nextScn - firstScn)) {
                scns.add(random.nextLong(firstScn, nextScn));
            }
            bounds.add(List.copyOf(scns));
        }
    }

    public int threads() {
        return bounds.size();
    }

    public int sequenceAt(int thread, long scn) {
        return FIRST_SEQUENCE
                - 1
                + (int) bounds.get(thread - 1).stream()
                        .filter(bound -> bound <= scn)
                        .count();
    }

    List<ArchivedLog> logsIn(Path folder) {
        List<ArchivedLog> logs = new ArrayList<>();
        for (int thread = 1; thread <= threads(); thread++) {
            List<Long> scns = bounds.get(thread - 1);
            for (int i = 0; i + 1 < scns.size(); i++) {
                Path path = folder.resolve(thread + "_" + (FIRST_SEQUENCE + i) + ".arc");
                logs.add(new ArchivedLog(path, thread, FIRST_SEQUENCE + i, scns.get(i), scns.get(i + 1)));
            }
        }
        return logs;
    }
}
