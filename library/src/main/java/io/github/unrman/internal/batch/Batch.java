package io.github.unrman.internal.batch;

import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.internal.names.Names;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.snapshot.Chooser;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Many tables, of each container at one SCN. A table that is refused does not stop the others. */
public final class Batch {
    private static final List<Option<?>> OF_ONE_TABLE =
            List.of(Option.SELECT, Option.PARTITIONS, Option.QUERY, Option.LIMIT);

    /** A table that the target holds from an earlier run. */
    public record Held(String container, TableName name) {}

    private final Repository repository;
    private final Options options;
    private final TableChoice choice;
    private final List<Held> chosenOfHeld;
    private final List<BatchTables> containers = new ArrayList<>();
    private final SortedMap<String, Refusal> refused = new TreeMap<>();

    /** Reads the dictionaries, to find the tables. A name or pattern that fits a table that is held is no mistake, even if the database has lost that table. */
    public Batch(Repository repository, Options options, List<Held> held) {
        if (OF_ONE_TABLE.stream().anyMatch(options::isSet)) {
            throw Refusal.usage(
                    "a batch exports whole tables, so it takes no list of columns, and no choice of partitions or rows",
                    Remedy.use(Setting.TABLE, "to export that table by itself"));
        }
        this.repository = repository;
        this.options = options;
        choice = new TableChoice(options);
        chosenOfHeld = held.stream()
                .filter(table -> choice.takes(table.container(), table.name()))
                .toList();
        findTables(repository.snapshot());
        refuseUnseen(repository.snapshot().tables());
        if (seesAll() && chosenOfHeld.isEmpty() && containers.stream().allMatch(BatchTables::isEmpty)) {
            throw Refusal.of(
                    Reason.MISSING,
                    "there is no table to export",
                    Remedy.use(Setting.SCHEMA, "to name an owner of Oracle's own tables"));
        }
    }

    public List<BatchTables> containers() {
        return containers;
    }

    /** Those of the tables that are held which the options ask for. */
    public List<Held> chosenOfHeld() {
        return chosenOfHeld;
    }

    /** Gives the refusals by table, where {@code PDB.*} stands for a container whose dictionary cannot be read. */
    public SortedMap<String, Refusal> run(BatchTarget target) {
        for (BatchTables tables : containers) {
            refused.putAll(new ContainerExport(repository, options, target, choice, tables).run());
        }
        return refused;
    }

    private boolean seesAll() {
        return refused.isEmpty() && containers.stream().allMatch(tables -> tables.omission() == null);
    }

    /** A gap may hide a whole container, or with no dictionary any segment. Other tables tell what they lack themselves. */
    private void refuseUnseen(TableFinder tables) {
        boolean mayHide = tables.chosen() == null
                && tables.all().stream().noneMatch(container -> container.name().isEmpty());
        if (mayHide && !tables.gaps().isEmpty() && !repository.readOptions().salvage()) {
            refused.put(
                    "*",
                    Refusal.of(
                            Reason.MISSING,
                            "there may be more tables: " + String.join(". ", tables.gaps()),
                            Remedy.ADD_GOOD_COPY));
        }
    }

    private void refuseEncrypted(SegmentSummary hidden) {
        refused.put(
                "datafile " + hidden.file(),
                Refusal.of(
                        Reason.ENCRYPTED,
                        "tablespace " + hidden.tablespace() + ": " + hidden.remark(),
                        Remedy.use(Setting.WALLET, "with the database's wallet")));
    }

    /** The definitions of what it takes, each container's from the snapshot that its tables came from. */
    SchemaExport definitions(Collection<BatchTables> exported) {
        SchemaExport definitions = new SchemaExport();
        exported.stream()
                .flatMap(tables -> Stream.ofNullable(tables.snapshot().container(tables.container())))
                .forEach(container -> definitions.addOrOmit(container, choice));
        return definitions;
    }

    private void findTables(Snapshot snapshot) {
        if (snapshot.tables().all().isEmpty() && !options.isSet(Option.SCHEMAS) && !options.isSet(Option.TABLES)) {
            List<SegmentSummary> found = snapshot.search(file -> true, Database::segments);
            containers.add(BatchTables.ofSegments(
                    snapshot, found, choice, repository.readOptions().salvage()));
            found.stream()
                    .filter(segment -> segment.kind() == SegmentSummary.Kind.ENCRYPTED)
                    .forEach(this::refuseEncrypted);
            choice.requireAllMatched();
            choice.requireColumns();
            return;
        }
        List<Container> chosen = choice.containers(snapshot.tables());
        for (Container container : chosen) {
            try {
                containers.forEach(BatchTables::forgetDefinitions);
                Snapshot listed = new Chooser(repository).withAllNames(snapshot, container, choice::omission);
                Container there = listed.equals(snapshot)
                        ? container
                        : Objects.requireNonNull(listed.container(container.name()));
                containers.add(BatchTables.of(listed, there, choice));
            } catch (Refusal e) {
                if (e.kind() == Refusal.Kind.ENVIRONMENT || chosen.size() == 1) {
                    throw e;
                }
                refused.put(Names.dotted(container.name()) + ".*", e);
            }
        }
        if (seesAll()) {
            choice.requireAllMatched();
        }
        if (refused.isEmpty()
                && containers.stream().noneMatch(tables -> tables.isEmpty() && tables.omission() != null)) {
            choice.requireColumns();
        }
    }
}
