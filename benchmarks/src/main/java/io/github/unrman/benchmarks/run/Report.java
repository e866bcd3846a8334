package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Collects the figures and the failures of a run. */
final class Report {
    /** A shape below this part of the main table's speed needs a cause. */
    private static final double SLOW = 1.0 / 3;

    private static final double MEGABYTE = 1e6;

    private final TextTable ratios =
            new TextTable("Measure", "Ours", "Against", "Theirs", "Ratio", "Must reach", "Aim", "Result");
    private final TextTable shapes = new TextTable(
            "Shape", "MB", "Command line", "MB/s", "Of main", "Java API, warm", "MB/s", "Of main", "Result");
    private final List<String> failures = new ArrayList<>();
    private boolean missed;

    interface Work {
        void run() throws Exception;
    }

    /** Records a failure and carries on, so that one fault does not cost the whole run. */
    void attempt(String name, Work work) {
        System.err.println(name);
        try {
            work.run();
        } catch (Exception e) {
            failures.add("FAILED " + name + ": " + e);
            System.err.println("  " + e);
        }
    }

    void times(String measure, Timing ours, String against, Timing theirs, Target target) {
        add(measure, text(ours), against, text(theirs), target.ratio(ours.seconds(), theirs.seconds()), target);
    }

    void count(String measure, long ours, long most) {
        add(
                measure,
                Long.toString(ours),
                "the most allowed",
                Long.toString(most),
                (double) ours / (double) most,
                Target.timesAsMuch(1, Target.NONE));
    }

    void sizes(String measure, long ours, String against, long theirs, Target target) {
        add(
                measure,
                megabytes((double) ours) + " MB",
                against,
                megabytes((double) theirs) + " MB",
                target.ratio((double) ours, (double) theirs),
                target);
    }

    /** With the speed-ups that Amdahl's law then allows. */
    void serialShare(double serial, double all, double most) {
        double share = serial / all;
        missed |= share > most;
        ratios.add(
                String.format(
                        Locale.ROOT,
                        "Serial share, which allows %.1fx on 16 cores and %.0fx on any number",
                        1 / (share + (1 - share) / 16),
                        1 / share),
                String.format(Locale.ROOT, "(%.3f)", serial),
                "all threads",
                String.format(Locale.ROOT, "(%.2f)", all),
                String.format(Locale.ROOT, "%.1f%%", 100 * share),
                String.format(Locale.ROOT, "<= %.0f%%", 100 * most),
                "",
                share > most ? "MISSED" : "reached");
    }

    private void add(String measure, String ours, String against, String theirs, double ratio, Target target) {
        missed |= target.isMissedBy(ratio);
        ratios.add(
                measure,
                ours,
                against,
                theirs,
                String.format(Locale.ROOT, ratio < 0.1 ? "%.3fx" : "%.2fx", ratio),
                target.text(target.must()),
                target.text(target.aim()),
                target.verdict(ratio));
    }

    void shape(String name, ShapeTimings.Speed speed, ShapeTimings.Speed main) {
        double commandLine = speed.commandLineRate() / main.commandLineRate();
        double api = speed.apiRate() / main.apiRate();
        shapes.add(
                name,
                megabytes((double) speed.bytes()),
                text(speed.commandLine()),
                megabytes(speed.commandLineRate()),
                String.format(Locale.ROOT, "%.2f", commandLine),
                text(speed.api()),
                megabytes(speed.apiRate()),
                String.format(Locale.ROOT, "%.2f", api),
                Math.min(commandLine, api) < SLOW ? "under a third" : "");
    }

    boolean passed() {
        return !missed && failures.isEmpty();
    }

    String text(long rows, int tries) {
        String heading = String.format(
                Locale.ROOT,
                "%nMain table of %,d rows, best of %d. Java %s, %s %s, %d cores. CPU seconds are in brackets.%n",
                rows,
                tries,
                System.getProperty("java.version"),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors());
        return heading
                + ratios.text()
                + shapes.text()
                + (failures.isEmpty() ? "" : "\n" + String.join("\n", failures) + "\n");
    }

    private static String text(Timing timing) {
        return String.format(Locale.ROOT, "%.3f s (%.2f)", timing.seconds(), timing.cpuSeconds());
    }

    private static String megabytes(double bytes) {
        return String.format(Locale.ROOT, "%,.0f", bytes / MEGABYTE);
    }
}
