package io.github.unrman.iceberg;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.sync.Lake;
import io.github.unrman.internal.sync.LakeTable;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/** Tables in the namespaces {@code [PDB.]OWNER} of a REST catalog. Their files are reached with our own credentials. */
final class CatalogLake implements Lake {
    private final SessionContext session = SessionContext.createEmpty();
    private final RESTSessionCatalog catalog;

    CatalogLake(Destination files, String url, Map<String, String> given) {
        if (!url.strip().matches("(?i)https?://[^/@\\s]+(/\\S*)?")) {
            throw Refusal.usage(
                    "a catalog's URL is http://HOST or https://HOST, maybe with a port and a path, and with no login in it");
        }
        Map<String, String> properties = new HashMap<>(Map.of("rest-metrics-reporting-enabled", "false"));
        properties.putAll(given);
        properties.put(CatalogProperties.URI, url.strip());
        catalog = new RESTSessionCatalog(
                config -> HTTPClient.builder(config)
                        .uri(config.get(CatalogProperties.URI))
                        .withHeaders(RESTUtil.configHeaders(config))
                        .build(),
                (context, config) -> new DestinationIo(files));
        Failures.inCatalog(() -> {
            catalog.initialize("unrman", properties);
            return catalog;
        });
    }

    @Override
    public List<String> paths() {
        return Failures.inCatalog(() -> catalog.listNamespaces(session, Namespace.empty()).stream()
                .flatMap(outer ->
                        Stream.concat(Stream.of(outer), ifAllowed(() -> catalog.listNamespaces(session, outer))))
                .distinct()
                .flatMap(namespace -> ifAllowed(() -> catalog.listTables(session, namespace)))
                .map(table -> String.join("/", table.namespace().levels()) + "/" + table.name())
                .toList());
    }

    @Override
    public LakeTable table(String path) {
        TableIdentifier name = TableIdentifier.of(path.split("/", -1));
        return new IcebergTable(
                path, Failures.inCatalog(() -> load(name)), schema -> Failures.inCatalog(() -> stage(name, schema)));
    }

    @Override
    public void close() {
        try {
            catalog.close();
        } catch (IOException e) {
            throw Refusal.of(Reason.SERVER_FAILED, "the catalog cannot be closed: " + e.getMessage())
                    .causedBy(e);
        }
    }

    /** A shared catalog has namespaces that are not ours to see. */
    private static <T> Stream<T> ifAllowed(Supplier<List<T>> listing) {
        try {
            return listing.get().stream();
        } catch (ForbiddenException | NoSuchNamespaceException e) {
            return Stream.empty();
        }
    }

    private IcebergTable.@Nullable Existing load(TableIdentifier name) {
        try {
            TableOperations table = ((HasTableOperations) catalog.loadTable(session, name)).operations();
            return new IcebergTable.Existing(table, MetadataHead.of(table.current()));
        } catch (NoSuchTableException | NoSuchNamespaceException e) {
            return null;
        }
    }

    /** The catalog chooses a folder, and shows no table until its first commit. */
    private IcebergTable.Start stage(TableIdentifier name, Schema schema) {
        for (int depth = 1; depth <= name.namespace().length(); depth++) {
            create(Namespace.of(Arrays.copyOf(name.namespace().levels(), depth)));
        }
        BaseTransaction staged = (BaseTransaction) catalog.buildTable(session, name, schema)
                .withProperties(IcebergTable.PROPERTIES)
                .createTransaction();
        return new IcebergTable.Start(staged.underlyingOps(), staged.currentMetadata());
    }

    private void create(Namespace namespace) {
        try {
            if (!catalog.namespaceExists(session, namespace)) {
                catalog.createNamespace(session, namespace, new HashMap<>());
            }
        } catch (AlreadyExistsException expected) {
            // Another table or run came first.
        }
    }
}
