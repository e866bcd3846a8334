package io.github.unrman.cli;

import io.github.unrman.model.Refusal;

/** How a run ended. */
enum ExitCode {
    DONE(0),
    ENVIRONMENT(1),
    USAGE(2),
    INPUT(3),
    UNSETTLED(4),
    PARTIAL(5);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    static ExitCode of(Refusal refusal) {
        return switch (refusal.kind()) {
            case ENVIRONMENT -> ENVIRONMENT;
            case USAGE -> USAGE;
            case INPUT -> INPUT;
            case UNSETTLED -> UNSETTLED;
        };
    }

    int number() {
        return number;
    }
}
