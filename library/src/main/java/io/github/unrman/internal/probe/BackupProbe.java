package io.github.unrman.internal.probe;

import io.github.unrman.model.Source;
import io.github.unrman.model.probe.ProbeReport;
import io.github.unrman.rman.Backups;
import io.github.unrman.rman.Probe;
import io.github.unrman.rman.Selection;
import java.util.ArrayList;
import java.util.List;

/** Makes the report. Files go by number, as their names may tell of the database. */
public final class BackupProbe {
    private BackupProbe() {}

    public static ProbeReport run(List<Source> sources, Backups backups, Selection selection, int threads) {
        List<ProbeReport.Section> sections = new ArrayList<>();
        for (Source source : sources) {
            sections.add(new ProbeReport.Section(
                    "File " + (sections.size() + 1),
                    Probe.of(source, threads).text().lines().toList()));
        }
        return new ProbeReport(sections);
    }
}
