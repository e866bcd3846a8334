package io.github.unrman;

import io.github.unrman.internal.files.LocalSources;
import io.github.unrman.internal.work.Threads;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.rman.Probe;
import java.nio.file.Path;
import java.util.List;

/** The structure of one backup piece. It holds no row data, names or keys, so it is safe to attach to a bug report. */
public final class PieceReport {
    private final Probe probe;

    private PieceReport(Probe probe) {
        this.probe = probe;
    }

    /** Studies a file, whether or not it can be read as a backup. */
    public static PieceReport of(Path piece) {
        try (LocalSources files = new LocalSources()) {
            List<Source> found = files.add(List.of(piece.toString()));
            if (found.size() > 1) {
                throw Refusal.usage(piece + " stands for " + found.size() + " files; name one piece, such as "
                        + found.get(0).name());
            }
            return new PieceReport(Probe.of(found.get(0), Threads.usable(0)));
        }
    }

    /** The report, for people to read. */
    public String text() {
        return probe.text();
    }

    /** The report, as JSON. */
    public String json() {
        return Json.of(probe);
    }
}
