package io.github.unrman.decoder.check;

import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.dictionary.AbsentContainers;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.Obstacle;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.survey.SegmentSummary;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads every table of a database beside one pass over all its blocks. Files with no dictionary are read by their segments. */
public final class DatabaseCheck {
    /**
     * A table that an export would refuse for missing or damaged input.
     *
     * @param container empty where there are none
     */
    public record Fault(String container, TableDefinition table, Refusal refusal) {}

    private final Database database;
    private final Map<TableTrial, String> containers = new LinkedHashMap<>();
    private final Map<Container, List<TableDefinition>> defined = new LinkedHashMap<>();
    private final Set<Integer> owned = new HashSet<>();
    private final List<String> absentFiles = new ArrayList<>();
    private final List<String> dictionaryFaults = new ArrayList<>();
    private final TrialPass trials;

    public DatabaseCheck(BlockSource blocks, int threads) {
        database = open(blocks, threads);
        noteFault(() -> database.containers().forEach(container -> noteFault(() -> add(container))));
        if (dictionaryFaults.isEmpty()) {
            noteFault(this::findAbsentContainers);
            noteFault(() -> tables(database, database.segments(file -> !owned.contains(file.number())))
                    .forEach(table -> containers.put(new TableTrial(database, table), "")));
        }
        trials = new TrialPass(List.copyOf(containers.keySet()));
    }

    /** Whether rows are committed is no matter of damage, so undo is not asked. */
    static Database open(BlockSource blocks, int threads) {
        return Database.open(blocks, new ReadOptions(true, false, false, null, threads));
    }

    /** The table segments whose space has not been given back. */
    static List<TableDefinition> tables(Database database, List<SegmentSummary> segments) {
        return segments.stream()
                .filter(segment -> segment.kind() == SegmentSummary.Kind.TABLE && segment.live())
                .map(database::define)
                .toList();
    }

    /** Whether a refusal is of the input's own making, and not of a limit of the reader's. */
    public static boolean isFault(Refusal refusal) {
        return refusal.reason() == Reason.MISSING
                || refusal.reason() == Reason.DAMAGED
                || refusal.reason() == Reason.NO_DICTIONARY;
    }

    /** Takes one split of the pass, on any thread. */
    public void read(Consumer<BlockVisitor> scan) {
        trials.read(scan);
    }

    /** The datafiles that no source holds, in words. */
    public List<String> absentFiles() {
        return absentFiles;
    }

    /** What is missing or damaged in a dictionary, in words. */
    public List<String> dictionaryFaults() {
        return dictionaryFaults;
    }

    /** The tables of each container whose dictionary could be read. */
    public Map<Container, List<TableDefinition>> tables() {
        return defined;
    }

    /** After {@link #faults}: whether undo or redo may lead some table to blocks that the pass did not ask for. */
    public boolean mayNeedMore() {
        return containers.keySet().stream().anyMatch(TableTrial::mayNeedMore);
    }

    /** After {@link #faults}: the object ids of a container's tables for which the pass has read all that they need. */
    public Set<Long> settled(String container) {
        return containers.entrySet().stream()
                .filter(trial -> trial.getValue().equals(container)
                        && trial.getKey().scn() != Long.MAX_VALUE
                        && !trial.getKey().mayNeedMore())
                .map(trial -> trial.getKey().table.name().objectId())
                .collect(Collectors.toSet());
    }

    /** The lowest checkpoint of a file that a table needs, and that was not read-only. */
    public long lowestScn() {
        return containers.keySet().stream().mapToLong(TableTrial::scn).min().orElse(Long.MAX_VALUE);
    }

    /** To be asked once the pass is over. */
    public List<Fault> faults() {
        List<Fault> faults = new ArrayList<>();
        containers.forEach((trial, container) -> {
            Refusal refusal = trial.fault();
            if (refusal != null) {
                faults.add(new Fault(container, trial.table, refusal));
            }
        });
        return faults;
    }

    private void add(Container container) {
        database.blocks().datafiles().stream().filter(container::owns).forEach(file -> owned.add(file.number()));
        container
                .absentFiles()
                .forEach(file -> absentFiles.add("tablespace " + file.tablespace() + ": " + file.cause()));
        List<TableDefinition> tables = container.define(container.names());
        defined.put(container, tables);
        for (TableDefinition table : tables) {
            containers.put(new TableTrial(database, table), container.name());
        }
        dictionaryFaults.addAll(container.losses());
        Obstacle unnamed = container.unnamed();
        if (unnamed != null && !isFault(unnamed.refusal())) {
            dictionaryFaults.remove(unnamed.problem());
        }
    }

    private void findAbsentContainers() {
        if (database.containers().isEmpty()) {
            absentFiles.add("the SYSTEM datafile, without which tables can be read only by their object ids");
        }
        AbsentContainers.among(database.containers())
                .forEach(name -> absentFiles.add("the SYSTEM datafile of the PDB " + name + ", which the root lists"));
    }

    private void noteFault(Runnable job) {
        try {
            job.run();
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            if (isFault(e)) {
                dictionaryFaults.add(e.problem());
            }
        }
    }
}
