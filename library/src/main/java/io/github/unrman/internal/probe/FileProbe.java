package io.github.unrman.internal.probe;

import io.github.unrman.model.Source;
import io.github.unrman.model.probe.Findings;
import io.github.unrman.rman.Inventory;
import io.github.unrman.rman.Probe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sums up the envelopes of all files, and shows a few in detail. Files go by number, since names tell of the database. */
final class FileProbe {
    private static final int SHOWN_OF_EACH_SORT = 4;

    private FileProbe() {}

    static void sumUp(Inventory inventory, Findings found) {
        for (Inventory.Backup backup : inventory.backups()) {
            found.expect("a backup can be shown to be whole", backup.missing().isEmpty());
            found.count(
                    "backups",
                    backup.kind() + ": " + backup.pieces().size() + " stored files, "
                            + backup.datafiles().size() + " datafiles");
            backup.pieces().forEach(piece -> found.count("layouts", piece.layout()));
        }
        found.note(inventory.databases().size() + " databases; "
                + inventory.passedOver().size() + " files with no datafile blocks that can be used");
    }

    /** Some of the backups that are not whole, one of each layout, and the largest that were passed over. */
    static List<Findings> details(List<Source> sources, @Nullable Inventory inventory, int threads) {
        List<Findings> sections = new ArrayList<>();
        for (Source source : inventory == null ? largest(sources) : chosen(sources, inventory)) {
            Findings found = new Findings("File " + (sources.indexOf(source) + 1) + " of " + sources.size());
            found.check("it can be studied", () -> Probe.of(source, threads).forEach(found::note));
            sections.add(found);
        }
        return sections;
    }

    private static List<Source> chosen(List<Source> sources, Inventory inventory) {
        Set<String> names = new HashSet<>();
        Set<String> layouts = new HashSet<>();
        inventory.backups().stream()
                .filter(backup -> !backup.missing().isEmpty())
                .flatMap(backup -> backup.pieces().stream().limit(2))
                .limit(SHOWN_OF_EACH_SORT)
                .forEach(piece -> names.add(piece.name()));
        inventory.backups().stream()
                .flatMap(backup -> backup.pieces().stream())
                .filter(piece -> layouts.add(piece.layout()))
                .limit(SHOWN_OF_EACH_SORT)
                .forEach(piece -> names.add(piece.name()));
        Set<String> passedOver =
                inventory.passedOver().stream().map(Inventory.PassedOver::name).collect(Collectors.toSet());
        largest(named(sources, passedOver)).forEach(source -> names.add(source.name()));
        return named(sources, names);
    }

    private static List<Source> named(List<Source> sources, Set<String> names) {
        return sources.stream().filter(source -> names.contains(source.name())).toList();
    }

    private static List<Source> largest(List<Source> sources) {
        return sources.stream()
                .sorted(Comparator.comparingLong(Source::size).reversed())
                .limit(SHOWN_OF_EACH_SORT)
                .toList();
    }
}
