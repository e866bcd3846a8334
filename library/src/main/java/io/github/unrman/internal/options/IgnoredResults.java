package io.github.unrman.internal.options;

import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Catches {@code options.asOf(moment);} with the result thrown away, which would give the rows of another moment in
 * silence. It watches all the values that stem from one constructor call.
 */
final class IgnoredResults {
    /** The values that have been neither built on nor used, with the setters that made them. */
    private final Map<WeakReference<Options>, String> unused = new LinkedHashMap<>();

    synchronized void derived(Options from, Options result, String setter) {
        forget(from);
        unused.put(new WeakReference<>(result), setter);
    }

    synchronized void requireNone(Options used) {
        forget(used);
        if (unused.isEmpty()) {
            return;
        }
        // Only the collector can tell a result that was thrown away from one that is kept for later.
        System.gc();
        List<String> ignored = unused.entrySet().stream()
                .filter(entry -> entry.getKey().refersTo(null))
                .map(Map.Entry::getValue)
                .toList();
        unused.clear();
        if (!ignored.isEmpty()) {
            String call = ignored.get(0) + "(...)";
            throw Refusal.usage(
                    "options are immutable, and those that " + call + " returned were never used",
                    Remedy.other("Write options = options." + call + ", or leave the call out"));
        }
    }

    private void forget(Options options) {
        unused.keySet().removeIf(reference -> reference.refersTo(options));
    }
}
