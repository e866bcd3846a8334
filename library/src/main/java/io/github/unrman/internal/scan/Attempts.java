package io.github.unrman.internal.scan;

import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The ways to read some rows. A fallback is tried only if the ways before it ended unsettled, and gives null if it does
 * not apply.
 *
 * @param redo the last fallback. It gives the columns of a later moment, and what stops it is told in the refusal
 */
public record Attempts(
        RowSource<?> first, List<Supplier<@Nullable RowSource<?>>> fallbacks, Supplier<@Nullable Attempts> redo) {
    public Attempts(RowSource<?> first, List<Supplier<@Nullable RowSource<?>>> fallbacks) {
        this(first, fallbacks, () -> null);
    }

    /** Gives the first result. If there is none, the refusal is that of the way that the user asked for. */
    public <R> R run(Function<RowSource<?>, R> job) {
        try {
            return job.apply(first);
        } catch (Refusal refusal) {
            if (refusal.kind() != Refusal.Kind.UNSETTLED) {
                throw refusal;
            }
            for (Supplier<@Nullable RowSource<?>> fallback : fallbacks) {
                try {
                    RowSource<?> rows = fallback.get();
                    if (rows != null) {
                        return job.apply(rows);
                    }
                } catch (Refusal another) {
                    if (another.kind() == Refusal.Kind.ENVIRONMENT) {
                        throw another;
                    }
                    refusal.addSuppressed(another);
                }
            }
            return withRedo(job, refusal);
        }
    }

    private <R> R withRedo(Function<RowSource<?>, R> job, Refusal unsettled) {
        try {
            Attempts recovered = redo.get();
            if (recovered != null) {
                return recovered.run(job);
            }
        } catch (Refusal refusal) {
            throw refusal.kind() == Refusal.Kind.INPUT
                    ? refusal.about(unsettled.getMessage() + ". Recovery from the archived logs stopped")
                    : refusal;
        }
        throw unsettled;
    }
}
