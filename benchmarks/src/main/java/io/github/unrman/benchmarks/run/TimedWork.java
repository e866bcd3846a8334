package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;

/** Work that can be timed any number of times. */
interface TimedWork {
    Timing run() throws Exception;
}
