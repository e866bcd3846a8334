package io.github.unrman.iceberg;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.sync.Lake;
import java.util.Map;

/** The library finds this as a service. */
public final class IcebergLakes implements Lake.Provider {
    @Override
    public Lake inFolder(Destination files, String warehouse) {
        return new FolderLake(files, warehouse);
    }

    @Override
    public Lake inCatalog(Destination files, String url, Map<String, String> properties) {
        return new CatalogLake(files, url, properties);
    }
}
