package io.github.unrman;

import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import org.jspecify.annotations.Nullable;

/**
 * Gathers options into the immutable value that a job takes when it is given them. Each method changes the builder
 * itself, so that a call whose result is ignored cannot lose an option and with it give other rows.
 *
 * @param <B> the subclass
 */
@SuppressWarnings("unchecked")
abstract class OptionBuilder<B> implements Cloneable {
    Options options = Options.NONE;

    /** The same options, to be changed apart from these. */
    public B copy() {
        try {
            return (B) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    final <T> B with(Option<T> option, @Nullable T value) {
        options = options.with(option, value);
        return (B) this;
    }
}
