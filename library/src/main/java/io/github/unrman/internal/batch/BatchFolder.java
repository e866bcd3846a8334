package io.github.unrman.internal.batch;

import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.ControlFiles;
import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.FileSink;
import io.github.unrman.internal.output.Footer;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.internal.output.OlderLobs;
import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.internal.output.TableSink;
import io.github.unrman.internal.partition.FolderKey;
import io.github.unrman.internal.partition.FolderSink;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.internal.snapshot.Repository;
import io.github.unrman.internal.snapshot.Snapshot;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that takes a batch's files, with its journal and manifest, and what it may do with the files that are there. */
public final class BatchFolder implements BatchTarget.OfSinks {
    /** What a batch wrote, and what it did not. */
    public record Report(
            String manifest,
            List<WrittenTable> exported,
            SortedMap<String, Refusal> refused,
            List<String> withheld,
            List<String> skipped,
            int schemaOmissions) {}

    /** A refusal as the manifest has it. */
    public record RefusedTable(String table, Refusal.Kind kind, String reason, Reason code) {}

    /** The script of the batch's definitions, as the manifest has it. */
    public record Script(String file, long bytes, String sha256, int omissions) {}

    private static final String SCRIPT = "schema.sql";

    private final Repository repository;
    private final Options options;
    private final String folder;
    private final String manifest;
    private final boolean resuming;

    /** It may replace only what the options allow. */
    private final Destination allowed;

    /** Once a table has been admitted, all that stands under its names may be replaced. */
    private final Destination destination;

    private final Set<String> claimedPaths = new HashSet<>();
    private final List<WrittenTable> earlier = new ArrayList<>();
    private final Map<String, BatchTables> admitted = new LinkedHashMap<>();
    private final Journal journal;

    public BatchFolder(Repository repository, Destination destination, String folder, Options options) {
        FileSink.checkSize(options.get(Option.MAX_FILE_BYTES));
        this.repository = repository;
        this.options = options;
        this.folder = folder;
        this.destination = destination.overwriting();
        manifest = Objects.requireNonNullElse(options.find(Option.MANIFEST), folder + "/manifest.json");
        journal = new Journal(this.destination, folder);
        boolean holdsABatch = journal.exists() || destination.exists(manifest);
        resuming = holdsABatch && options.get(Option.RESUME);
        allowed = resuming ? this.destination : destination;
        if (holdsABatch && !resuming && !options.get(Option.OVERWRITE)) {
            throw Refusal.of(
                    Reason.OUTPUT_EXISTS,
                    destination.exists(manifest) ? manifest + " exists" : folder + " holds an unfinished batch",
                    Remedy.use(Setting.RESUME, "to carry on"),
                    Remedy.use(Setting.OVERWRITE, "to start again"));
        }
    }

    public Report export() {
        Batch batch = new Batch(repository, options, List.of());
        List<BatchTables.Member> tables = BatchTables.ofAll(batch.containers(), BatchTables::members);
        List<String> outputs = new ArrayList<>(List.of(manifest, folder + "/" + SCRIPT));
        tables.forEach(table -> outputs.addAll(existing(table)));
        List<Source> sources = destination.without(
                repository.allSources(),
                outputs,
                tables.stream()
                        .map(table -> lobFolder(table.path()))
                        .filter(Objects::nonNull)
                        .toList());
        String fingerprint = fingerprint(sources, tables);
        try (journal) {
            claim(batch, fingerprint);
            SortedMap<String, Refusal> refused = batch.run(this);
            SchemaExport definitions = batch.definitions(admitted.values());
            Report report = new Report(
                    manifest,
                    journal.tables(),
                    refused,
                    BatchTables.ofAll(batch.containers(), BatchTables::withheld),
                    BatchTables.ofAll(batch.containers(), BatchTables::skipped),
                    definitions.omissions());
            writeManifest(options.get(Option.HASH_SOURCES) ? sources : List.of(), fingerprint, report, definitions);
            journal.delete();
            return report;
        }
    }

    @Override
    public void admit(BatchTables tables) {
        admitted.put(tables.container(), tables);
        checkNames(tables);
        tables.members().stream()
                .map(table -> table.path().replaceFirst("/?[^/]*$", ""))
                .distinct()
                .forEach(owner -> destination.prepare(folder + "/" + owner));
        tables.members().stream()
                .map(table -> lobFolder(table.path()))
                .filter(lobs -> lobs != null && destination.exists(lobs))
                .forEach(destination::prepare);
        removeDropped(tables);
    }

    @Override
    public TableSink<?> sink(BatchTables.Member table) {
        OutputFormat<?> format = options.get(Option.FORMAT);
        long maxBytes = options.get(Option.MAX_FILE_BYTES);
        // An earlier run may have written the table the other way.
        Consumer<List<FileSink.WrittenFile>> written = files -> {
            (table.inFolders() ? FileSink.existing(destination, file(table)) : inFolders(table))
                    .forEach(destination::delete);
            journal.add(files);
        };
        return table.inFolders()
                ? new FolderSink<>(
                        destination,
                        folder + "/" + table.path(),
                        FolderKey.parse(options.get(Option.PARTITION_BY)),
                        format,
                        maxBytes,
                        written)
                : new FileSink<>(destination, file(table), format, maxBytes, written);
    }

    @Override
    public Destination.@Nullable LobFiles lobs(BatchTables.Member table) {
        String lobs = lobFolder(table.path());
        // The folder is this table's alone, and the rows that named the older files are being replaced.
        return lobs == null ? null : new OlderLobs(destination, lobs, older -> older.forEach(destination::delete));
    }

    @Override
    public Map<String, Long> done(String container) {
        return journal.tables().stream()
                .map(WrittenTable::scan)
                .filter(scan -> scan.origin().container().equals(container))
                .collect(Collectors.toMap(scan -> scan.origin().toString(), ScanOutcome::scn));
    }

    @Override
    public void withdraw(String table) {
        journal.forget(table).files().forEach(file -> destination.delete(folder + "/" + file));
    }

    /** Refuses to replace a file unless the options allow it, and finds what is done already. */
    private void claim(Batch batch, String fingerprint) {
        boolean hasManifest = destination.exists(manifest);
        List<Object> written = new ArrayList<>();
        if (hasManifest) {
            Manifest.readField(destination, manifest, "fingerprint", written::add);
        }
        boolean same = written.contains(fingerprint);
        requireResumable(!resuming || journal.exists() || same);
        batch.containers().forEach(this::checkNames);
        destination.prepare(folder);
        destination.check(manifest);
        allowed.check(folder + "/" + SCRIPT);
        String unfinished = journal.open(resuming, fingerprint);
        requireResumable(unfinished == null || unfinished.equals(fingerprint));
        if (resuming && unfinished == null && same) {
            WrittenTable.forEachIn(destination, manifest, journal::adopt);
        } else if (!resuming && !written.isEmpty()) {
            WrittenTable.forEachIn(destination, manifest, outputs -> earlier.add(WrittenTable.of(outputs)));
            batch.containers().forEach(this::removeDropped);
        }
        destination.delete(manifest);
    }

    private void checkNames(BatchTables tables) {
        for (BatchTables.Member table : tables.members()) {
            if (claimedPaths.add(table.path())) {
                existing(table).forEach(allowed::check);
                Optional.ofNullable(lobFolder(table.path())).ifPresent(allowed::checkLobFolder);
            }
        }
    }

    /** The files of a table that is gone would be read as if they were of this run. A salvage cannot tell what is gone. */
    private void removeDropped(BatchTables tables) {
        Container container = earlier.isEmpty() || options.get(Option.SALVAGE)
                ? null
                : tables.snapshot().container(tables.container());
        if (container == null) {
            return;
        }
        long dbid = tables.snapshot().blocks().database().dbid();
        Set<String> present =
                container.names().stream().map(TableName::toString).collect(Collectors.toSet());
        for (WrittenTable table : earlier) {
            TableOrigin origin = table.scan().origin();
            if (origin.dbid() == dbid
                    && origin.container().equals(tables.container())
                    && !present.contains(origin.table())) {
                table.path().filter(path -> !claimedPaths.contains(path)).ifPresent(path -> {
                    table.files().stream()
                            .map(file -> folder + "/" + file)
                            .filter(destination::exists)
                            .forEach(destination::delete);
                    String lobs = lobFolder(path);
                    if (lobs != null) {
                        destination.list(lobs, destination::delete);
                    }
                });
            }
        }
    }

    /** A digest of all that the files depend on. */
    private String fingerprint(List<Source> sources, List<BatchTables.Member> tables) {
        Set<String> paths = new LinkedHashSet<>();
        for (BatchTables.Member table : tables) {
            if (!paths.add(table.path())) {
                throw Refusal.of(
                        Reason.MISMATCH,
                        "several tables are named " + table.fullName() + ", so their files would collide",
                        Remedy.other("Give the files of only one container of that name"),
                        Remedy.use(Setting.TABLES, "to leave the table out"));
            }
        }
        Snapshot snapshot = repository.snapshot();
        String lobs = options.find(Option.LOBS_TO);
        return Manifest.sha256(Arrays.asList(
                        Footer.VERSION,
                        options.with(Option.LOBS_TO, lobs == null ? null : destination.absolute(lobs))
                                .fingerprint(),
                        sources.stream().map(Source::identity).toList(),
                        snapshot.blocks().datafiles().stream()
                                .map(file -> List.of(
                                        file.number(),
                                        file.header().database().dbid(),
                                        file.header().checkpoint()))
                                .toList(),
                        snapshot.scn(),
                        repository.readOptions().asStored(),
                        paths)
                .toString());
    }

    private void writeManifest(List<Source> sources, String fingerprint, Report report, SchemaExport definitions) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("fingerprint", fingerprint);
        if (options.isSet(Option.MANIFEST)) {
            fields.put("folder", destination.absolute(folder));
        }
        fields.put(
                "refused",
                report.refused().entrySet().stream()
                        .map(each -> new RefusedTable(
                                each.getKey(),
                                each.getValue().kind(),
                                each.getValue().problem(),
                                each.getValue().reason()))
                        .toList());
        fields.put("withheld", report.withheld());
        fields.put("skipped", report.skipped());
        fields.put("schema", writeScript(definitions));
        fields.put("tables", definitions.tables());
        fields.putAll(ControlFiles.beside(
                destination, folder + "/", report.exported().stream().flatMap(table -> table.files().stream())));
        List<String> lobFolders = report.exported().stream()
                .flatMap(table -> table.path().map(this::lobFolder).stream())
                .toList();
        Runner runner = repository.runner();
        new Manifest(destination, runner.threads(), runner.progress())
                .write(manifest, sources, fields, journal.outputs(), lobFolders, lob -> false);
    }

    private Script writeScript(SchemaExport definitions) {
        Manifest.Hashed hashed = Manifest.writeText(destination, folder + "/" + SCRIPT, definitions.script() + "\n");
        return new Script(SCRIPT, hashed.bytes(), hashed.sha256(), definitions.omissions());
    }

    private void requireResumable(boolean same) {
        if (!same) {
            throw Refusal.usage(
                    "the batch in " + folder + " had other sources or options, so it cannot be resumed",
                    Remedy.other("Give the same ones"),
                    Remedy.use(Setting.OVERWRITE, "in place of resuming, to start again"));
        }
    }

    private List<String> existing(BatchTables.Member table) {
        return Stream.concat(FileSink.existing(destination, file(table)).stream(), inFolders(table).stream())
                .toList();
    }

    private List<String> inFolders(BatchTables.Member table) {
        return FolderSink.existing(destination, folder + "/" + table.path(), options.get(Option.FORMAT));
    }

    private String file(BatchTables.Member table) {
        return folder + "/" + table.path() + "." + options.get(Option.FORMAT).extension();
    }

    private @Nullable String lobFolder(String path) {
        String lobs = options.find(Option.LOBS_TO);
        return lobs == null ? null : lobs + "/" + path;
    }
}
