package io.github.unrman.iceberg;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.sync.Lake;
import io.github.unrman.internal.sync.LakeTable;
import io.github.unrman.model.OrderedWork;
import java.util.List;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;

/** Tables in the folders {@code [PDB/]OWNER/TABLE} of a warehouse. */
final class FolderLake implements Lake {
    /** In a bucket each waits for the network. */
    private static final int LISTINGS_AT_ONCE = 8;

    private final Destination files;
    private final String warehouse;

    FolderLake(Destination files, String warehouse) {
        this.files = files;
        this.warehouse = files.absolute(warehouse).replaceFirst("/$", "");
        files.prepare(warehouse);
    }

    @Override
    public List<String> paths() {
        List<String> twoDeep = files.folders(warehouse).stream()
                .flatMap(
                        first -> files.folders(warehouse + "/" + first).stream().map(second -> first + "/" + second))
                .toList();
        return OrderedWork.map(twoDeep, LISTINGS_AT_ONCE, this::tablesAt).stream()
                .flatMap(List::stream)
                .toList();
    }

    /** The folder is a table's, or in a PDB an owner's. */
    private List<String> tablesAt(String path) {
        if (files.exists(warehouse + "/" + path + "/metadata/" + FolderOperations.HINT)) {
            return List.of(path);
        }
        List<String> below = files.folders(warehouse + "/" + path);
        if (below.contains("metadata")) {
            return List.of(path);
        }
        return below.equals(List.of("data"))
                ? List.of()
                : below.stream().map(third -> path + "/" + third).toList();
    }

    @Override
    public LakeTable table(String path) {
        String location = warehouse + "/" + path;
        FolderOperations table = Failures.inFolder(location, () -> new FolderOperations(files, location));
        MetadataHead head = table.head();
        return new IcebergTable(
                path,
                head == null ? null : new IcebergTable.Existing(table, head),
                schema -> new IcebergTable.Start(
                        table,
                        TableMetadata.newTableMetadata(
                                schema, PartitionSpec.unpartitioned(), location, IcebergTable.PROPERTIES)));
    }

    @Override
    public void close() {
        // Nothing is held open.
    }
}
