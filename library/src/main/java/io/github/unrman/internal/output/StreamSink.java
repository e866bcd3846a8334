package io.github.unrman.internal.output;

import io.github.unrman.model.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes to a stream that cannot be taken back. It holds back the start, so a small refused export writes nothing. */
public final class StreamSink<P> extends FormatSink<P> {
    private static final String NAME = "the output";
    private static final int MAX_HELD_BYTES = 8 << 20;

    private final OutputStream out;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private OutputFormat.@Nullable Writer<P> writer;
    private boolean released;

    public StreamSink(OutputStream out, OutputFormat<P> format) {
        super(format);
        this.out = out;
    }

    @Override
    public boolean canStartOver() {
        return false;
    }

    @Override
    public void begin(TableHeading heading) {
        super.begin(heading);
        write(NAME, () -> writer = format.newWriter(new HeldStream(), heading));
    }

    @Override
    public void append(P part, long rows) {
        write(NAME, () -> Objects.requireNonNull(writer).append(part));
    }

    @Override
    public ScanOutcome commit(ScanOutcome outcome) {
        OutputFormat.Writer<P> open = Objects.requireNonNull(writer);
        write(NAME, () -> open.finish(outcome));
        return outcome.with(outcome.rows(), open.notes());
    }

    @Override
    public void abort() {
        held.reset();
    }

    /** The refusal, with a warning if bytes have gone out. */
    public Refusal warn(Refusal refusal) {
        return released && refusal.kind() != Refusal.Kind.ENVIRONMENT
                ? refusal.about("discard the rows that were written")
                : refusal;
    }

    private final class HeldStream extends OutputStream {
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
}
