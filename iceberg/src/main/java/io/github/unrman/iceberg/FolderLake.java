package io.github.unrman.iceberg;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.sync.Lake;
import io.github.unrman.internal.sync.LakeTable;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableMetadata;

/** Tables in the folders {@code [PDB/]OWNER/TABLE} of a warehouse. */
final class FolderLake implements Lake {
    private final Destination files;
    private final String warehouse;

    FolderLake(Destination files, String warehouse) {
        this.files = files;
        this.warehouse = files.absolute(warehouse).replaceFirst("/$", "");
        files.prepare(warehouse);
    }

    @Override
    public List<String> paths() {
        List<String> paths = new ArrayList<>();
        for (String first : files.folders(warehouse)) {
            for (String second : files.folders(warehouse + "/" + first)) {
                String path = first + "/" + second;
                List<String> below = files.folders(warehouse + "/" + path);
                if (below.contains("metadata")) {
                    paths.add(path);
                } else if (!below.equals(List.of("data"))) {
                    below.forEach(third -> paths.add(path + "/" + third));
                }
            }
        }
        return paths;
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
