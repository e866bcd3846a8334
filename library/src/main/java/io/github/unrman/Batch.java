package io.github.unrman;

import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.internal.batch.FileNames;
import io.github.unrman.internal.batch.Journal;
import io.github.unrman.internal.batch.Roster;
import io.github.unrman.internal.batch.TableChoice;
import io.github.unrman.internal.names.Catalog;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.output.FileSeries;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.internal.redo.Recovered;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** One export of many tables into a folder. */
final class Batch {
    private final Session session;
    private final BatchOptions options;
    private final BatchFolder folder;
    private final TableChoice choice;
    private final SortedMap<String, BatchResult.Refused> refused = new TreeMap<>();

    Batch(Session session, Path folder, BatchOptions options) {
        this.session = session;
        this.options = options;
        if (!options.scan.takeWholeTables()) {
            throw Refusal.usage("a batch exports whole tables. For --select, --exclude, --partition, --column-type or a"
                    + " limit, export that table by itself");
        }
        FileSeries.checkSize(options.maxFileBytes);
        choice = new TableChoice(options.schemas, options.tables);
        this.folder = new BatchFolder(session, folder, options);
    }

    BatchResult run() {
        List<Roster> rosters = rosters();
        List<Roster.Member> tables =
                rosters.stream().flatMap(roster -> roster.members().stream()).toList();
        List<String> withheld =
                rosters.stream().flatMap(roster -> roster.withheld().stream()).toList();
        if (tables.isEmpty() && withheld.isEmpty() && refused.isEmpty()) {
            throw Refusal.input("there is no table to export. Oracle's own are taken only if --schema names them");
        }
        requireOwnPaths(tables);
        List<Source> sources = folder.sources(tables);
        String fingerprint = fingerprint(sources, tables);
        try (Journal journal = folder.claim(tables, fingerprint)) {
            for (Roster roster : rosters) {
                new BatchMoments(session, options, folder, journal)
                        .export(roster, this::roster)
                        .forEach(this::refuse);
            }
            BatchResult result =
                    new BatchResult(folder.manifest.file(), journal.tables(), List.copyOf(refused.values()), withheld);
            Manifest hashed = Manifest.of(
                    options.hashSources ? sources : List.of(), List.of(), session.threads, session.progress);
            folder.manifest.write(hashed, fingerprint, result, journal, folder.outputs);
            journal.delete();
            return result;
        }
    }

    private List<Roster> rosters() {
        Catalog catalog = session.catalog();
        List<Container> containers = choice.containers(catalog);
        List<Roster> rosters = new ArrayList<>();
        for (Container container : containers) {
            String name = container.name();
            try {
                rosters.forEach(Roster::forgetDefinitions);
                rosters.add(roster(container));
            } catch (Refusal e) {
                if (e.kind() == Refusal.Kind.ENVIRONMENT || containers.size() == 1) {
                    throw e;
                }
                refuse(Names.dotted(name) + ".*", e);
            }
        }
        if (refused.isEmpty()) {
            choice.requireAllMatched();
        }
        return rosters;
    }

    private Roster roster(Container container) {
        FileNames folders = new FileNames(
                session.database().containers().stream().map(Container::name).toList());
        return new Roster(container, container.name().isEmpty() ? "" : folders.of(container.name()) + "/", choice);
    }

    private static void requireOwnPaths(List<Roster.Member> tables) {
        Set<String> paths = new HashSet<>();
        for (Roster.Member table : tables) {
            if (!paths.add(table.path())) {
                throw Refusal.input("several tables are named " + table.fullName() + ", so their files would collide."
                        + " Give the files of only one container of that name, or leave the table out with --tables");
            }
        }
    }

    /** A digest of all that the files depend on. Options count by their effect, not by how they were typed. */
    private String fingerprint(List<Source> sources, List<Roster.Member> tables) {
        Recovered recovered = session.recovered();
        ReadOptions read = session.readOptions;
        return Manifest.sha256(Arrays.asList(
                        Version.NUMBER,
                        sources.stream().map(Source::identity).toList(),
                        session.blocks().datafiles().stream()
                                .map(file -> List.of(
                                        file.number(),
                                        file.header().database().dbid(),
                                        file.header().checkpoint()))
                                .toList(),
                        Arrays.asList(read.asStored(), read.salvage(), read.deleted(), read.charset()),
                        recovered == null ? null : recovered.scn(),
                        options.scan.effects(),
                        options.format.output(),
                        options.maxFileBytes,
                        tables.stream().map(Roster.Member::path).toList())
                .toString());
    }

    private void refuse(String table, Refusal refusal) {
        refused.put(table, new BatchResult.Refused(table, refusal.kind(), String.valueOf(refusal.getMessage())));
    }
}
