package io.github.unrman.model.probe;

import java.util.List;

/** The structure of a backup. It holds no names, rows or keys, so it is safe to attach to a bug report. */
public record ProbeReport(List<Section> sections) {
    /** What one layer found, or one file holds. */
    public record Section(String title, List<String> lines) {}

    /** The report, for people to read. */
    public String text() {
        StringBuilder text = new StringBuilder();
        for (Section section : sections) {
            text.append(section.title).append('\n');
            section.lines.forEach(line -> text.append("  ").append(line).append('\n'));
        }
        return text.toString();
    }
}
