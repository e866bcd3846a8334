package io.github.unrman.internal.sync;

import io.github.unrman.internal.output.Destination;
import java.util.List;
import java.util.Map;

/**
 * A place for Iceberg tables. Each goes by a path, {@code [PDB/]OWNER/TABLE}, whose parts are safe as names of files.
 * Failures are {@link Refusal}s. It is safe for many threads.
 */
public interface Lake extends AutoCloseable {
    /** The service of the module that holds Iceberg's libraries, which nothing but a sync loads. */
    interface Provider {
        Lake inFolder(Destination files, String warehouse);

        /** A REST catalog, with the properties of Iceberg's client. */
        Lake inCatalog(Destination files, String url, Map<String, String> properties);
    }

    /** The paths that may be those of tables. */
    List<String> paths();

    /** The table as it is now, whether or not it exists. */
    LakeTable table(String path);

    @Override
    void close();
}
