package io.github.unrman.internal.batch;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.internal.names.TableFinder;
import io.github.unrman.internal.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of one container that a batch takes, in about the order of their blocks. */
public final class BatchTables {
    /** The most tables in a pass. It is fixed, since the passes decide where row groups end. */
    private static final int PASS_TABLES = 400;

    /** The heap for each table that is defined at a time: four times what a definition of 60 columns takes. */
    private static final long HEAP_PER_DEFINITION = 128 << 10;

    private static final Set<String> ORACLE_TABLESPACES = Set.of("SYSTEM", "SYSAUX");

    /**
     * A table to export.
     *
     * @param path {@code [PDB/]OWNER/TABLE}, safe on any file system
     * @param place its tablespace and the address of its header
     * @param lowestScn the lowest checkpoint of the files that it may lie in, or the greatest number if it cannot be read
     * @param inFolders whether its files go into Hive-style folders
     */
    public record Member(TableName name, String fullName, String path, long place, long lowestScn, boolean inFolders) {}

    /** A table with what is needed to plan it. */
    public record Defined(Member member, TableDefinition definition) {}

    private final Snapshot snapshot;
    private final String container;
    private final Function<List<TableName>, List<TableDefinition>> definer;
    private final List<Member> members = new ArrayList<>();
    private final List<String> withheld = new ArrayList<>();
    private final List<String> skipped = new ArrayList<>();
    private final Map<TableName, TableDefinition> lastDefined = new HashMap<>();
    private @Nullable TableDefinition sample;
    private @Nullable Obstacle omission;

    private BatchTables(Snapshot snapshot, String container, Function<List<TableName>, List<TableDefinition>> definer) {
        this.snapshot = snapshot;
        this.container = container;
        this.definer = definer;
    }

    /** Reads the dictionary. */
    static BatchTables of(Snapshot snapshot, Container container, TableChoice choice) {
        return of(snapshot, container, choice, name -> true);
    }

    /** Those that there were at a snapshot's SCN, and that DDL took from this list before SYSTEM was backed up. */
    @Nullable
    BatchTables goneSince(Snapshot moment, TableChoice choice) {
        Container now = snapshot.container(container);
        Container then = moment.takenBack(container);
        if (now == null || then == null) {
            return null;
        }
        Set<String> listed = now.names().stream().map(TableName::toString).collect(Collectors.toSet());
        return of(moment, then, choice, name -> !listed.contains(name.toString()));
    }

    private static BatchTables of(
            Snapshot snapshot, Container container, TableChoice choice, Predicate<TableName> among) {
        BatchTables tables = new BatchTables(snapshot, container.name(), container::define);
        tables.omission = choice.omission(container);
        FileNames containers = new FileNames(
                snapshot.tables().all().stream().map(Container::name).toList());
        String folder = container.name().isEmpty() ? "" : containers.of(container.name()) + "/";
        List<TableName> all = container.names();
        Map<String, List<String>> byOwner = all.stream()
                .collect(Collectors.groupingBy(
                        TableName::owner, Collectors.mapping(TableName::name, Collectors.toList())));
        FileNames owners = new FileNames(byOwner.keySet());
        Map<String, FileNames> files = new HashMap<>();
        List<TableName> chosen = all.stream()
                .filter(name -> among.test(name) && choice.takes(container.name(), name))
                .filter(name ->
                        tables.omission == null || !container.mayBeRenamed(name) || !TableChoice.hasNamesake(name, all))
                .toList();
        for (List<TableName> names : Passes.slices(chosen, definedAtOnce())) {
            for (TableDefinition table : tables.define(names)) {
                TableName name = table.name();
                String fullName = new TableFinder.Entry(container, name).toString();
                Storage storage = table.layout().storage();
                if (OracleTables.mayHoldSecrets(table) && !choice.namesOutright(container.name(), name)) {
                    tables.withheld.add(fullName);
                } else if (!storage.isBackedUp()) {
                    tables.skipped.add(fullName + " is " + storage + ", so no backup holds its rows");
                } else if (!OracleTables.isOverflow(table)
                        && (!OracleTables.holdsElements(table) || choice.namesOutright(container.name(), name))) {
                    FileNames beside = files.computeIfAbsent(
                            name.owner(), owner -> new FileNames(byOwner.getOrDefault(owner, List.of())));
                    tables.add(
                            table, choice, fullName, folder + owners.of(name.owner()) + "/" + beside.of(name.name()));
                }
            }
        }
        tables.members.sort(Comparator.comparingLong(Member::place));
        return tables;
    }

    /** Where there is no dictionary: every segment that holds a table's rows, under its guessed columns. */
    static BatchTables ofSegments(Snapshot snapshot, List<SegmentSummary> found, TableChoice choice, boolean salvage) {
        List<SegmentSummary> segments =
                found.stream().filter(segment -> !segment.columns().isEmpty()).toList();
        Map<Long, Long> sharingId =
                segments.stream().collect(Collectors.groupingBy(SegmentSummary::objectId, Collectors.counting()));
        Map<TableName, TableDefinition> defined = new HashMap<>();
        BatchTables tables = new BatchTables(
                snapshot, "", names -> names.stream().map(defined::get).toList());
        for (SegmentSummary segment : segments) {
            boolean alone = sharingId.getOrDefault(segment.objectId(), 0L) == 1;
            String name = "object " + segment.objectId() + (alone ? "" : " in datafile " + segment.file());
            if (ORACLE_TABLESPACES.contains(segment.tablespace())) {
                tables.withheld.add(name);
            } else if (!segment.live() && !salvage) {
                tables.skipped.add(name + " has been dropped or truncated, so only a salvage reads it");
            } else {
                TableDefinition table =
                        snapshot.define(segment).named(new TableName("", name, segment.objectId(), false));
                defined.put(table.name(), table);
                tables.add(table, choice, name, "object-" + segment.objectId() + (alone ? "" : "-" + segment.file()));
            }
        }
        tables.members.sort(Comparator.comparingLong(Member::place));
        return tables;
    }

    /** One list of each container's, as one. */
    public static <T> List<T> ofAll(Collection<BatchTables> containers, Function<BatchTables, List<T>> list) {
        return containers.stream().map(list).flatMap(List::stream).toList();
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public String container() {
        return container;
    }

    public List<Member> members() {
        return members;
    }

    /** The tables left out because they may hold secrets and were not named outright. */
    public List<String> withheld() {
        return withheld;
    }

    /** For each table that has no rows to give, a sentence that says why. */
    public List<String> skipped() {
        return skipped;
    }

    /** Why a table that is wanted may not be among these, or null. */
    @Nullable
    Obstacle omission() {
        return omission;
    }

    boolean isEmpty() {
        return members.isEmpty() && withheld.isEmpty() && skipped.isEmpty();
    }

    /** One of the tables, and a readable one if there is any. */
    @Nullable
    TableDefinition sample() {
        return sample;
    }

    /** Gives each whole group of tables that may share a pass, if any table in it is wanted. */
    void forEachGroup(Predicate<Member> wanted, Consumer<List<Defined>> action) {
        List<List<Member>> groups = Passes.slices(members, PASS_TABLES).stream()
                .filter(group -> group.stream().anyMatch(wanted))
                .toList();
        for (List<List<Member>> some : Passes.slices(groups, definedAtOnce() / PASS_TABLES)) {
            List<TableName> names =
                    some.stream().flatMap(List::stream).map(Member::name).toList();
            if (!lastDefined.keySet().containsAll(names)) {
                define(names);
            }
            for (List<Member> group : some) {
                action.accept(group.stream()
                        .map(member -> new Defined(member, Objects.requireNonNull(lastDefined.get(member.name()))))
                        .toList());
            }
        }
    }

    /** Frees the memory of the tables' definitions, which are read again when they are needed. */
    void forgetDefinitions() {
        lastDefined.clear();
    }

    private List<TableDefinition> define(List<TableName> names) {
        forgetDefinitions();
        List<TableDefinition> tables = definer.apply(names);
        tables.forEach(table -> lastDefined.put(table.name(), table));
        return tables;
    }

    private void add(TableDefinition table, TableChoice choice, String fullName, String path) {
        boolean readable = table.firstObstacle() == null;
        sample = readable || sample == null ? table : sample;
        members.add(new Member(
                table.name(),
                fullName,
                path,
                place(table),
                table.refusal() == null ? lowestScn(table) : Long.MAX_VALUE,
                choice.admit(container, table)));
    }

    private static long lowestScn(TableDefinition table) {
        return Stream.concat(
                        Stream.ofNullable(table.origin()).map(DefinitionOrigin::checkpoint),
                        table.segments()
                                .map(SegmentRef::tablespace)
                                .filter(tablespace -> !tablespace.frozen())
                                .flatMap(tablespace -> tablespace.files().stream())
                                .map(file -> file.header().checkpoint()))
                .mapToLong(Checkpoint::scn)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private static long place(TableDefinition table) {
        return table.segments()
                .filter(segment -> !segment.tablespace().files().isEmpty())
                .findFirst()
                .map(segment -> ((long) segment.tablespace().files().get(0).number() << Integer.SIZE)
                        | Integer.toUnsignedLong(segment.headerRdba()))
                .orElse(0L);
    }

    private static int definedAtOnce() {
        return (int)
                Math.max(PASS_TABLES, Math.min(1 << 20, Runtime.getRuntime().maxMemory() / HEAP_PER_DEFINITION));
    }
}
