package io.github.unrman.internal.verify;

import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.rman.Verification;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * All that a check found wrong.
 *
 * @param missing what the sources lack, in words
 * @param faults what else would stop an export, in words
 */
public record Flaws(Verification blocks, Set<String> missing, Set<String> faults) {
    Flaws(Verification blocks) {
        this(blocks, new LinkedHashSet<>(), new LinkedHashSet<>());
    }

    void add(Refusal refusal) {
        (refusal.reason() == Reason.DAMAGED ? faults : missing).add(refusal.problem());
    }
}
