package io.github.unrman.benchmarks.peer;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Callable;

/** What a piece of work took, in seconds on the clock and in CPU seconds of all threads. */
public record Timing(double seconds, double cpuSeconds) {
    private static final double NANOS = 1e9;

    /** Times work in this process. */
    public static Timing of(Callable<?> work) throws Exception {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        long cpu = system.getProcessCpuTime();
        long start = System.nanoTime();
        work.call();
        return new Timing(
                (double) (System.nanoTime() - start) / NANOS, (double) (system.getProcessCpuTime() - cpu) / NANOS);
    }

    public static Timing ofLine(String line) {
        String[] parts = line.split(" ", -1);
        return new Timing(Double.parseDouble(parts[0]), Double.parseDouble(parts[1]));
    }

    /** How a peer that times itself reports a try. */
    String toLine() {
        return seconds + " " + cpuSeconds;
    }
}
