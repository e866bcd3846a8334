package io.github.unrman.internal.options;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values of any options. It is immutable, and holds only those that differ from their defaults. */
public final class Options {
    public static final Options NONE = new Options(Map.of());

    private final Map<Option<?>, Object> values;

    private Options(Map<Option<?>, Object> values) {
        this.values = values;
    }

    public <T> Options with(Option<T> option, @Nullable T value) {
        Map<Option<?>, Object> changed = new HashMap<>(values);
        changed.remove(option);
        if (value != null && !value.equals(option.byDefault)) {
            changed.put(option, value);
        }
        return new Options(changed);
    }

    /** These and some more, which win. */
    public Options and(Options more) {
        Map<Option<?>, Object> all = new HashMap<>(values);
        all.putAll(more.values);
        return new Options(all);
    }

    /** The value of an option that has a default. */
    public <T> T get(Option<T> option) {
        return Objects.requireNonNull(find(option));
    }

    @SuppressWarnings("unchecked") // Only with() puts values in.
    public <T> @Nullable T find(Option<T> option) {
        return (T) values.getOrDefault(option, option.byDefault);
    }

    public boolean isSet(Option<?> option) {
        return values.containsKey(option);
    }

    /** Text that differs whenever the options would make the same rows come out differently. */
    public String fingerprint() {
        return asText(option -> option.fingerprinted ? option.setter : null).toString();
    }

    /** What narrows a table or changes its columns, for the footer and the manifest. */
    public Map<String, String> choices() {
        return asText(option -> option.recordedAs);
    }

    private Map<String, String> asText(Function<Option<?>, @Nullable String> keys) {
        Map<String, String> text = new TreeMap<>();
        values.forEach((option, value) -> {
            String key = keys.apply(option);
            if (key != null) {
                text.put(
                        key,
                        value instanceof List<?> list
                                ? list.stream().map(String::valueOf).collect(Collectors.joining(","))
                                : value.toString());
            }
        });
        return Collections.unmodifiableMap(text);
    }
}
