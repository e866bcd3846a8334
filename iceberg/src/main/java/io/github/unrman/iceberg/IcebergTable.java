package io.github.unrman.iceberg;

import io.github.unrman.internal.sync.LakeTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transactions;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.jspecify.annotations.Nullable;

/** A table of either kind of lake. Iceberg's own retries are never used: they would apply a change to another version. */
final class IcebergTable implements LakeTable {
    static final Map<String, String> PROPERTIES = Map.of(TableProperties.FORMAT_VERSION, "2");

    /** What a commit builds on: the current version, or a new table that nobody sees yet. */
    record Start(TableOperations operations, TableMetadata metadata) {}

    /** A table as it was found. Its operations keep to that version until they commit. */
    record Existing(TableOperations operations, MetadataHead head) {}

    private final String path;
    private final Function<Schema, Start> creator;
    private final @Nullable Existing existing;
    private @Nullable Start start;

    IcebergTable(String path, @Nullable Existing existing, Function<Schema, Start> creator) {
        this.path = path;
        this.creator = creator;
        this.existing = existing;
    }

    @Override
    public boolean exists() {
        return existing != null;
    }

    @Override
    public Map<String, String> properties() {
        return existing == null ? Map.of() : existing.head().properties();
    }

    @Override
    public Map<String, String> summary() {
        return existing == null ? Map.of() : existing.head().summary();
    }

    @Override
    public boolean hasSchemaOfSnapshot() {
        return existing != null && existing.head().hasSchemaOfSnapshot();
    }

    @Override
    public List<Field> fields() {
        TableMetadata base = base();
        return base == null ? List.of() : Schemas.fields(base.schema());
    }

    @Override
    public int lastFieldId() {
        TableMetadata base = base();
        return base == null ? 0 : base.lastColumnId();
    }

    @Override
    public List<DataFile> files() {
        return Failures.inFolder(
                path,
                () -> contents().stream()
                        .map(file -> new DataFile(
                                DestinationIo.nameOf(file.location()), file.recordCount(), file.fileSizeInBytes()))
                        .toList());
    }

    @Override
    public String location(List<Field> fields) {
        return DestinationIo.nameOf(start(fields).metadata().location());
    }

    @Override
    public void commit(Map<String, String> properties, @Nullable Change change) {
        Start from = start(change == null ? List.of() : change.fields());
        Failures.inFolder(path, () -> {
            TableMetadata.Builder next =
                    TableMetadata.buildFrom(from.metadata()).setProperties(properties);
            TableMetadata metadata = change == null ? next.build() : withSnapshot(from, next, change);
            try {
                from.operations().commit(base(), metadata);
            } catch (CommitFailedException | AlreadyExistsException e) {
                // A request that was sent again, after its answer was lost, conflicts with itself.
                TableMetadata now = change == null ? null : from.operations().refresh();
                if (now == null || now.snapshot(metadata.currentSnapshot().snapshotId()) == null) {
                    throw e;
                }
            }
            return metadata;
        });
    }

    /** The transaction only writes the manifests. It is never committed itself. */
    private TableMetadata withSnapshot(Start from, TableMetadata.Builder next, Change change) {
        Schema schema = Schemas.of(change.fields());
        next.setCurrentSchema(
                schema, Math.max(schema.highestFieldId(), from.metadata().lastColumnId()));
        BaseTransaction draft =
                (BaseTransaction) Transactions.replaceTableTransaction(path, from.operations(), next.build());
        OverwriteFiles snapshot = draft.newOverwrite();
        change.summary().forEach(snapshot::set);
        if (!change.removed().isEmpty()) {
            contents().stream()
                    .filter(file -> change.removed().contains(DestinationIo.nameOf(file.location())))
                    .forEach(snapshot::deleteFile);
        }
        // A file is named as its table is, which a catalog may do by a URL.
        String location = from.metadata().location();
        for (DataFile file : change.added()) {
            snapshot.addFile(DataFiles.builder(PartitionSpec.unpartitioned())
                    .withPath(location
                            + file.location()
                                    .substring(DestinationIo.nameOf(location).length()))
                    .withFormat(FileFormat.PARQUET)
                    .withRecordCount(file.rows())
                    .withFileSizeInBytes(file.bytes())
                    .build());
        }
        snapshot.commit();
        return draft.currentMetadata();
    }

    private synchronized Start start(List<Field> fields) {
        if (start == null) {
            start = existing == null
                    ? creator.apply(Schemas.of(fields))
                    : new Start(existing.operations(), Failures.inFolder(path, existing.operations()::current));
        }
        return start;
    }

    private @Nullable TableMetadata base() {
        return existing == null ? null : start(List.of()).metadata();
    }

    private List<org.apache.iceberg.DataFile> contents() {
        TableMetadata base = base();
        List<org.apache.iceberg.DataFile> files = new ArrayList<>();
        if (base == null || base.currentSnapshot() == null) {
            return files;
        }
        FileIO io = start(List.of()).operations().io();
        for (ManifestFile manifest : base.currentSnapshot().dataManifests(io)) {
            try (ManifestReader<org.apache.iceberg.DataFile> reader =
                    ManifestFiles.read(manifest, io, base.specsById())) {
                reader.forEach(file -> files.add(file.copyWithoutStats()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return files;
    }
}
