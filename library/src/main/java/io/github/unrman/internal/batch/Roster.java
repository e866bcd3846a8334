package io.github.unrman.internal.batch;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.DefinitionOrigin;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.decoder.segment.Segment;
import io.github.unrman.internal.names.Catalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of one container that a batch takes, in about the order of their blocks, and their moment. */
public final class Roster {
    /** The most tables in a pass. It is fixed, since the passes decide where row groups end. */
    private static final int PASS_TABLES = 400;

    /** The heap for each table that is defined at a time: four times what a definition of 60 columns takes. */
    private static final long HEAP_PER_DEFINITION = 128 << 10;

    /**
     * A table to export.
     *
     * @param path {@code [PDB/]OWNER/TABLE}, safe on any file system
     * @param place its tablespace and the address of its header
     */
    public record Member(TableName name, String fullName, String path, long place) {}

    /** A table with what is needed to plan it. */
    public record Defined(Member member, TableDefinition definition) {}

    private final Container container;
    private final List<Member> members = new ArrayList<>();
    private final List<String> withheld = new ArrayList<>();
    private final Map<TableName, TableDefinition> lastDefined = new HashMap<>();
    private @Nullable Checkpoint moment;
    private @Nullable Checkpoint undoCheckpoint;

    /** Reads the dictionary. The folder is the container's, with a slash at its end, or empty. */
    public Roster(Container container, String folder, TableChoice choice) {
        this.container = container;
        List<TableName> all = container.names();
        Map<String, List<String>> byOwner = all.stream()
                .collect(Collectors.groupingBy(
                        TableName::owner, Collectors.mapping(TableName::name, Collectors.toList())));
        FileNames owners = new FileNames(byOwner.keySet());
        Map<String, FileNames> tables = new HashMap<>();
        List<TableName> chosen = all.stream()
                .filter(name -> choice.takes(container.name(), name))
                .toList();
        for (List<TableName> names : Passes.slices(chosen, definedAtOnce())) {
            for (TableDefinition table : define(names)) {
                TableName name = table.name();
                String fullName = new Catalog.Entry(container, name).toString();
                if (OracleTables.mayHoldSecrets(table) && !choice.namesOutright(container.name(), name)) {
                    withheld.add(fullName);
                } else if (!OracleTables.isOverflow(table)) {
                    FileNames files = tables.computeIfAbsent(
                            name.owner(), owner -> new FileNames(byOwner.getOrDefault(owner, List.of())));
                    String path = folder + owners.of(name.owner()) + "/" + files.of(name.name());
                    members.add(new Member(name, fullName, path, place(table)));
                    noteCheckpoints(table);
                }
            }
        }
        members.sort(Comparator.comparingLong(Member::place));
    }

    public String containerName() {
        return container.name();
    }

    public List<Member> members() {
        return members;
    }

    public List<String> withheld() {
        return withheld;
    }

    /** The oldest checkpoint of the files that the tables may lie in, or null if no table can be read. */
    public @Nullable Checkpoint moment() {
        return moment;
    }

    /** The checkpoint of the undo, if that is before the moment. */
    public @Nullable Checkpoint earlierMoment() {
        return moment != null && undoCheckpoint != null && undoCheckpoint.scn() < moment.scn() ? undoCheckpoint : null;
    }

    /** Gives each whole group of tables that may share a pass, if any table in it is wanted. */
    public void forEachGroup(Predicate<Member> wanted, Consumer<List<Defined>> action) {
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
        forgetDefinitions();
    }

    /** Frees their memory. They are read again when they are needed. */
    public void forgetDefinitions() {
        lastDefined.clear();
    }

    private List<TableDefinition> define(List<TableName> names) {
        forgetDefinitions();
        List<TableDefinition> tables = container.define(names);
        tables.forEach(table -> lastDefined.put(table.name(), table));
        return tables;
    }

    private void noteCheckpoints(TableDefinition table) {
        DefinitionOrigin origin = table.origin();
        if (origin == null || table.firstObstacle() != null) {
            return;
        }
        undoCheckpoint =
                origin.undo() == null ? null : origin.undo().checkpoint().orElse(null);
        lower(origin.checkpoint());
        segments(table)
                .map(Segment::tablespace)
                .filter(tablespace -> !tablespace.frozen())
                .flatMap(tablespace -> tablespace.files().stream())
                .forEach(file -> lower(file.header().checkpoint()));
    }

    private void lower(Checkpoint checkpoint) {
        moment = moment == null || checkpoint.scn() < moment.scn() ? checkpoint : moment;
    }

    private static long place(TableDefinition table) {
        return segments(table)
                .filter(segment -> !segment.tablespace().files().isEmpty())
                .findFirst()
                .map(segment -> ((long) segment.tablespace().files().get(0).number() << Integer.SIZE)
                        | Integer.toUnsignedLong(segment.headerRdba()))
                .orElse(0L);
    }

    private static Stream<Segment> segments(TableDefinition table) {
        return table.partitions().stream()
                .flatMap(partition -> Stream.concat(
                        Stream.of(partition.segment(), partition.overflow()),
                        partition.lobs().values().stream().map(LobStorage::data)))
                .filter(Objects::nonNull);
    }

    private static int definedAtOnce() {
        return (int)
                Math.max(PASS_TABLES, Math.min(1 << 20, Runtime.getRuntime().maxMemory() / HEAP_PER_DEFINITION));
    }
}
