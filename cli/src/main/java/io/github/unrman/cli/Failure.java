package io.github.unrman.cli;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What --json prints of a refusal. */
public record Failure(int exit, Refusal.Kind kind, Reason reason, String problem, List<Advice> remedies) {
    /** A remedy, in the command line's words. */
    public record Advice(
            Remedy.Action action,
            @Nullable String option,
            @Nullable String value,
            boolean risky,
            String text) {}

    static Failure of(Refusal refusal) {
        List<Advice> remedies = refusal.remedies().stream().map(Failure::advice).toList();
        return new Failure(
                ExitCode.of(refusal).number(), refusal.kind(), refusal.reason(), refusal.problem(), remedies);
    }

    private static Advice advice(Remedy remedy) {
        Setting setting = remedy.setting();
        return new Advice(
                remedy.action(),
                setting == null ? null : Flags.name(setting).replaceAll("`|,.*", ""),
                remedy.value(),
                remedy.isRisky(),
                Objects.requireNonNull(remedy.sentence(Flags::name)));
    }
}
