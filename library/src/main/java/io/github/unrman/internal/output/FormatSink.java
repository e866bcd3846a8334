package io.github.unrman.internal.output;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sink that writes bytes in some format. */
public abstract class FormatSink<P> implements TableSink<P> {
    final OutputFormat<P> format;
    private @Nullable TableHeading heading;

    protected FormatSink(OutputFormat<P> format) {
        this.format = format;
    }

    @Override
    public void begin(TableHeading heading) {
        this.heading = heading;
    }

    @Override
    public void expect(long parts) {
        if (parts > 0 && parts > format.maxParts(heading())) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    heading().origin() + " is too large for one " + format.extension() + " file of "
                            + heading().columns().size() + " columns",
                    Remedy.use(Setting.MAX_FILE_SIZE, "to write several files"));
        }
    }

    @Override
    public final OutputFormat.Encoder<P> newEncoder() {
        return format.newEncoder(heading());
    }

    @Override
    public final long size(P part) {
        return format.size(part);
    }

    protected final TableHeading heading() {
        return Objects.requireNonNull(heading);
    }

    /** Something that writes to a stream. */
    protected interface Writing {
        void run() throws IOException;
    }

    protected static void write(Object name, Writing step) {
        try {
            step.run();
        } catch (IOException e) {
            throw cannotWrite(name, e);
        }
    }

    static Refusal cannotWrite(Object name, IOException failure) {
        return Refusal.environment("cannot write " + name + ": " + failure.getMessage(), failure);
    }
}
