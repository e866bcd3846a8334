package io.github.unrman.cli;

import io.github.unrman.Compression;
import io.github.unrman.SyncOptions;
import io.github.unrman.model.Refusal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a sync keeps its tables. */
final class LakeOptions {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "WAREHOUSE",
            description =
                    "The folder for [PDB/]OWNER/TABLE/. With --catalog: what that calls its warehouse, if it asks for one.")
    @Nullable
    String warehouse;

    @Option(
            names = "--catalog",
            paramLabel = "URL",
            description = "An Iceberg REST catalog, which then chooses the tables' folders.")
    @Nullable
    String catalog;

    @Option(
            names = "--catalog-property",
            paramLabel = "KEY=VALUE",
            description =
                    "A property of Iceberg's REST client. A value env:NAME stands for that variable, which keeps a secret off the command line.")
    Map<String, String> catalogProperties = new HashMap<>();

    @Option(
            names = "--range-size",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "How much of a datafile each data file covers. Default: 64M.")
    @Nullable
    Long rangeBytes;

    @Option(
            names = "--compression",
            paramLabel = "CODEC",
            description = "zstd (the default), snappy, gzip, lz4 or none.")
    Compression compression = Compression.ZSTD;

    SyncOptions syncOptions() {
        if (catalog == null && (warehouse == null || warehouse.equals("-"))) {
            throw Refusal.usage(
                    "name the folder for the tables with -o WAREHOUSE, or a REST catalog with --catalog URL");
        }
        SyncOptions lake =
                new SyncOptions().warehouse(warehouse).catalog(catalog).catalogProperties(catalogProperties);
        return rangeBytes == null ? lake : lake.rangeBytes(rangeBytes);
    }
}
