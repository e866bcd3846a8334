package io.github.unrman.testdata.backup;

import io.github.unrman.testdata.backup.codec.Codec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/**
 * One guess at how RMAN wraps blocks. It stands for one Oracle release, so the backups of a chain share one. Each
 * {@link Axis} is drawn on its own: pinning one leaves the others as they were.
 */
public final class Layout {
    private final long seed;
    private final Map<Axis<?>, Object> pinned;

    private Layout(long seed, Map<Axis<?>, Object> pinned) {
        this.seed = seed;
        this.pinned = pinned;
    }

    /** Any layout of the family. */
    public static Layout any(long seed) {
        return new Layout(seed, Map.of());
    }

    /** A layout with no codec and no sections. */
    public static Layout uncompressed(long seed) {
        return any(seed).with(Axis.CODEC, Codec.NONE).with(Axis.SECTIONS, 1);
    }

    public <T> Layout with(Axis<T> axis, T value) {
        Map<Axis<?>, Object> more = new HashMap<>(pinned);
        more.put(axis, value);
        return new Layout(seed, more);
    }

    @SuppressWarnings("unchecked") // with() pairs each axis with a value of its type
    public <T> T get(Axis<T> axis) {
        Object value = pinned.get(axis);
        return value != null ? (T) value : axis.draw(random(axis.toString()));
    }

    /** The same numbers for the same seed and purpose. */
    RandomGenerator random(String purpose) {
        return new SplittableRandom(new SplittableRandom(seed).nextLong() ^ purpose.hashCode());
    }

    @Override
    public String toString() {
        List<Axis<?>> shown =
                get(Axis.CODEC) == Codec.NONE ? Axis.ALL.subList(0, Axis.ALL.indexOf(Axis.CODEC) + 1) : Axis.ALL;
        return shown.stream()
                .map(axis -> axis + "=" + get(axis))
                .collect(Collectors.joining(", ", "Layout[seed=" + seed + ", ", "]"));
    }
}
