package io.github.unrman.internal.output;

import io.github.unrman.ScanResult;
import io.github.unrman.internal.scan.Attempts;
import io.github.unrman.internal.scan.RowSource;
import io.github.unrman.model.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the start of an output that cannot be taken back, until it is flushed or large. So a small export that is
 * refused writes nothing, and can be tried again.
 */
public final class HeldStream extends OutputStream {
    private static final int MAX_HELD_BYTES = 8 << 20;

    private final OutputStream out;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private boolean released;

    public HeldStream(OutputStream out) {
        this.out = out;
    }

    /** Runs a job that writes here. It falls back on other attempts only while no byte has gone out. */
    public ScanResult attempt(Attempts attempts, Function<RowSource<?>, ScanResult> job) {
        List<Supplier<@Nullable RowSource<?>>> fallbacks = new ArrayList<>();
        attempts.fallbacks().forEach(fallback -> fallbacks.add(() -> released ? null : fallback.get()));
        try {
            return new Attempts(attempts.first(), fallbacks).run(rows -> {
                held.reset();
                return job.apply(rows);
            });
        } catch (Refusal e) {
            if (!released || e.kind() == Refusal.Kind.ENVIRONMENT) {
                throw e;
            }
            throw e.about("discard the rows that were written"
                    + (e.kind() == Refusal.Kind.UNSETTLED
                            ? ", and export to a file, which can start over at another SCN"
                            : ""));
        }
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (length > MAX_HELD_BYTES - held.size()) {
            release();
        }
        (released ? out : held).write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
        release();
        out.flush();
    }

    private void release() throws IOException {
        released = true;
        held.writeTo(out);
        held.reset();
    }
}
