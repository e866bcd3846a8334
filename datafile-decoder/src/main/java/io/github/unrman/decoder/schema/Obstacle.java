package io.github.unrman.decoder.schema;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a definition shows to stand in the way of reading a table, partition or column. */
public record Obstacle(Reason reason, String problem, List<Remedy> remedies) implements Serializable {
    public Obstacle(Reason reason, String problem) {
        this(reason, problem, List.of());
    }

    public static Obstacle of(Refusal refusal) {
        return new Obstacle(refusal.reason(), refusal.problem(), refusal.remedies());
    }

    /** A lost definition may be had from an older backup. */
    public Refusal refusal() {
        return switch (reason) {
            case DAMAGED -> Refusal.of(reason, problem, Remedy.use(Setting.DICTIONARY, "with an older backup"));
            case NOT_CONSISTENT -> Refusal.of(reason, problem, Remedy.ADD_LOGS);
            default -> Refusal.of(reason, problem, remedies.toArray(Remedy[]::new));
        };
    }

    public static void requireNone(@Nullable Obstacle obstacle) {
        if (obstacle != null) {
            throw obstacle.refusal();
        }
    }

    static @Nullable String problemOf(@Nullable Obstacle obstacle) {
        return obstacle == null ? null : obstacle.problem;
    }
}
