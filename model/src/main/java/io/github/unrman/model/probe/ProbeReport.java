package io.github.unrman.model.probe;

import java.util.List;
import java.util.Map;

/** The structure of a backup. It holds no names, rows or keys, so it is safe to attach to a bug report. */
public record ProbeReport(String version, List<Section> sections) {
    /**
     * What one layer found, or one file holds.
     *
     * @param counts for each topic, how often each form was met, the commonest first
     */
    public record Section(
            String title, List<Assumption> assumptions, Map<String, Map<String, Long>> counts, List<String> notes) {}

    /**
     * Something that the reader relies on.
     *
     * @param held how often it did
     * @param failures how often it did not, by the place in unrman's code that noticed
     */
    public record Assumption(String statement, long held, Map<String, Long> failures) {}

    /** The report, for people to read. */
    public String text() {
        StringBuilder text = new StringBuilder("unrman " + version + "\n");
        for (Section section : sections) {
            text.append("\n").append(section.title).append("\n");
            for (Assumption assumption : section.assumptions) {
                text.append(assumption.failures.isEmpty() ? "  held    " : "  FAILED  ")
                        .append(assumption.statement + " (held x" + assumption.held + ")\n");
                list(text, assumption.failures, "            ");
            }
            section.counts.forEach((topic, forms) -> list(text.append("  " + topic + "\n"), forms, "    "));
            section.notes.forEach(note -> text.append("  " + note + "\n"));
        }
        return text.toString();
    }

    private static void list(StringBuilder text, Map<String, Long> forms, String indent) {
        forms.forEach((form, count) -> text.append(indent + form + "  x" + count + "\n"));
    }
}
