package io.github.unrman.model.probe;

import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers one section of a report. Whatever is passed in is published. It is safe for many threads. */
public final class Findings {
    private static final int MOST_FORMS_KEPT = 2000;
    private static final int MOST_FORMS_SHOWN = 24;
    private static final int FRAMES_SHOWN = 2;
    private static final String OTHERS = "others";

    private final String title;
    private final Map<String, Long> held = new LinkedHashMap<>();
    private final Map<String, Map<String, Long>> failures = new HashMap<>();
    private final Map<String, Map<String, Long>> counts = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();

    public Findings(String title) {
        this.title = title;
    }

    /** Runs a job that rests on an assumption. Gives null, and throws nothing, if it fails. */
    public <T> @Nullable T attempt(String assumption, Supplier<T> job) {
        try {
            T result = job.get();
            record(assumption, null);
            return result;
        } catch (RuntimeException e) {
            record(assumption, placeOf(e));
            return null;
        }
    }

    /** Whether a job that rests on an assumption ran to its end. */
    public boolean check(String assumption, Runnable job) {
        Supplier<Boolean> finishing = () -> {
            job.run();
            return true;
        };
        return attempt(assumption, finishing) != null;
    }

    public void expect(String assumption, boolean holds) {
        record(assumption, holds ? null : "not so");
    }

    public synchronized void count(String topic, Object form) {
        add(counts, topic, form.toString());
    }

    public synchronized void note(String line) {
        notes.add(line);
    }

    public synchronized ProbeReport.Section section() {
        List<ProbeReport.Assumption> assumptions = new ArrayList<>();
        held.forEach((statement, times) -> assumptions.add(
                new ProbeReport.Assumption(statement, times, commonest(failures.getOrDefault(statement, Map.of())))));
        Map<String, Map<String, Long>> shown = new LinkedHashMap<>();
        counts.forEach((topic, forms) -> shown.put(topic, commonest(forms)));
        return new ProbeReport.Section(title, assumptions, shown, List.copyOf(notes));
    }

    private synchronized void record(String assumption, @Nullable String failure) {
        held.merge(assumption, failure == null ? 1L : 0L, Long::sum);
        if (failure != null) {
            add(failures, assumption, failure);
        }
    }

    private static void add(Map<String, Map<String, Long>> topics, String topic, String form) {
        Map<String, Long> forms = topics.computeIfAbsent(topic, unused -> new HashMap<>());
        forms.merge(forms.size() < MOST_FORMS_KEPT || forms.containsKey(form) ? form : OTHERS, 1L, Long::sum);
    }

    private static Map<String, Long> commonest(Map<String, Long> forms) {
        Map<String, Long> shown = new LinkedHashMap<>();
        forms.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEachOrdered(form -> shown.merge(
                        shown.size() < MOST_FORMS_SHOWN ? form.getKey() : OTHERS, form.getValue(), Long::sum));
        return shown;
    }

    /** Messages name tables, files and values, so only the code that threw is told. With the version, that says as much. */
    private static String placeOf(Throwable failure) {
        Throwable first = failure;
        while (first.getCause() != null) {
            first = first.getCause();
        }
        String kind = failure instanceof Refusal refusal
                ? refusal.kind().name()
                : failure.getClass().getSimpleName();
        return Stream.of(first.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.github.unrman."))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .filter(place -> !place.startsWith("Refusal.") && !place.startsWith("Expect."))
                .limit(FRAMES_SHOWN)
                .collect(Collectors.joining(" from ", kind + " at ", ""));
    }
}
