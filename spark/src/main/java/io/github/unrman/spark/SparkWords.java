package io.github.unrman.spark;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Setting;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Words a refusal's remedies as the data source's options, and drops those that it lacks. */
final class SparkWords {
    private SparkWords() {}

    static <R> R of(Supplier<R> job) {
        try {
            return job.get();
        } catch (Refusal e) {
            throw e.wordedIn(SparkWords::name);
        }
    }

    private static @Nullable String name(Setting setting, @Nullable String value) {
        String option = setting == Setting.UNTIL ? "untilScn" : setting.name().replace("_", "");
        return ReadSettings.NAMES.stream()
                .filter(option::equalsIgnoreCase)
                .map(name -> "the option " + name + (value == null ? "" : "=" + value))
                .findFirst()
                .orElse(null);
    }
}
