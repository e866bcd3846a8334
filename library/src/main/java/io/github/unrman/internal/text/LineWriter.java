package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.model.SpareChunks;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Appends lines to a text file, which uses them up. */
final class LineWriter implements OutputFormat.Writer<Lines> {
    private final OutputStream out;
    private long guarded;

    LineWriter(OutputStream out) {
        this.out = out;
    }

    @Override
    public void append(Lines lines) throws IOException {
        for (byte[] chunk : lines.chunks()) {
            out.write(chunk);
            SpareChunks.giveBack(chunk);
        }
        guarded += lines.guarded();
    }

    @Override
    public void finish(ScanOutcome outcome) throws IOException {
        out.flush();
    }

    @Override
    public List<String> notes() {
        return guarded == 0
                ? List.of()
                : List.of("Texts that got a ' in front, so that no spreadsheet runs them as formulas: " + guarded
                        + ". The verbatim option writes them unchanged.");
    }
}
