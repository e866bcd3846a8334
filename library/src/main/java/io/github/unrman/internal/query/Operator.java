package io.github.unrman.internal.query;

import io.github.unrman.decoder.ddl.Token;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison's sign. */
public enum Operator {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">=");

    private final String sign;

    Operator(String sign) {
        this.sign = sign;
    }

    static @Nullable Operator of(Token token) {
        return token.is("!=") || token.is("^=")
                ? NOT_EQUAL
                : Stream.of(values())
                        .filter(operator -> token.is(operator.sign))
                        .findAny()
                        .orElse(null);
    }

    /** Whether it holds of two values, given a number whose sign is that of the first less the second. */
    public boolean holds(int order) {
        return switch (this) {
            case EQUAL -> order == 0;
            case NOT_EQUAL -> order != 0;
            case LESS -> order < 0;
            case AT_MOST -> order <= 0;
            case GREATER -> order > 0;
            case AT_LEAST -> order >= 0;
        };
    }

    /** What says the same with the sides swapped. */
    public Operator mirrored() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case AT_MOST -> AT_LEAST;
            case GREATER -> LESS;
            case AT_LEAST -> AT_MOST;
        };
    }

    @Override
    public String toString() {
        return sign;
    }
}
