package io.github.unrman.benchmarks.run;

import io.github.unrman.benchmarks.peer.Timing;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** A peer that is slow to set up, and so stays while its tries take turns with ours. It times them itself. */
final class Resident implements TimedWork, AutoCloseable {
    private final Process process;
    private final BufferedReader answers;

    /** Waits for its first line, which says that it is ready. */
    Resident(Process process) throws IOException {
        this.process = process;
        answers = process.inputReader();
        answer();
    }

    @Override
    public Timing run() throws IOException {
        return run("");
    }

    /** A try of the work that this line names. */
    Timing run(String order) throws IOException {
        process.getOutputStream().write((order + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        return Timing.ofLine(answer());
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    private String answer() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw new IOException("the peer ended early");
        }
        return line;
    }
}
