package io.github.unrman.iceberg;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.RESTUtil;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;

/** Iceberg's own handlers of the REST protocol over its own JDBC catalog, on loopback. Only the routing is ours. */
final class RestCatalogServer implements AutoCloseable {
    static final String TOKEN = "throwaway";

    final JdbcCatalog catalog = new JdbcCatalog(properties -> new Lakes.LocalIo(), null, true);
    volatile Runnable beforeCommit = () -> {};
    /** As a gateway that gives up on a commit which then succeeds, and asks for it again. */
    volatile boolean losesNextAnswer;

    private final ObjectMapper json = new ObjectMapper()
            .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
            .configure(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, false)
            .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE);
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    RestCatalogServer(Path warehouse) throws IOException {
        RESTSerializers.registerAll(json);
        catalog.initialize(
                "test",
                Map.of(
                        CatalogProperties.URI,
                                "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE",
                        CatalogProperties.WAREHOUSE_LOCATION, "file:" + warehouse));
        server.createContext("/v1/", this::answer);
        server.setExecutor(job -> new Thread(job).start());
        server.start();
    }

    String url() {
        return "http://localhost:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        catalog.close();
    }

    private void answer(HttpExchange exchange) throws IOException {
        int status = 200;
        RESTResponse response;
        try {
            if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                throw new SecurityException("no token");
            }
            response = route(exchange);
            if (losesNextAnswer
                    && exchange.getRequestMethod().equals("POST")
                    && exchange.getRequestURI().getPath().contains("/tables/")) {
                losesNextAnswer = false;
                status = 503;
                exchange.getResponseHeaders().add("Retry-After", "1");
            }
        } catch (RuntimeException e) {
            status = e instanceof NoSuchTableException || e instanceof NoSuchNamespaceException
                    ? 404
                    : e instanceof CommitFailedException || e instanceof AlreadyExistsException
                            ? 409
                            : e instanceof SecurityException ? 401 : 400;
            response = ErrorResponse.builder()
                    .responseCode(status)
                    .withType(e.getClass().getSimpleName())
                    .withMessage(e.toString())
                    .build();
        }
        try (exchange) {
            byte[] body = json.writeValueAsBytes(response);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private RESTResponse route(HttpExchange exchange) throws IOException {
        List<String> path = List.of(
                exchange.getRequestURI().getRawPath().substring("/v1/".length()).split("/"));
        boolean post = exchange.getRequestMethod().equals("POST");
        if (path.get(0).equals("config")) {
            return ConfigResponse.builder().build();
        } else if (path.size() == 1 && post) {
            return CatalogHandlers.createNamespace(
                    catalog, json.readValue(exchange.getRequestBody(), CreateNamespaceRequest.class));
        } else if (path.size() == 1) {
            Matcher parent = Pattern.compile("parent=([^&]+)")
                    .matcher(String.valueOf(exchange.getRequestURI().getRawQuery()));
            return CatalogHandlers.listNamespaces(
                    catalog, parent.find() ? namespace(parent.group(1)) : Namespace.empty());
        }
        Namespace namespace = namespace(path.get(1));
        if (path.size() == 2) {
            return CatalogHandlers.loadNamespace(catalog, namespace);
        } else if (path.size() == 3) {
            return post
                    ? CatalogHandlers.stageTableCreate(
                            catalog, namespace, json.readValue(exchange.getRequestBody(), CreateTableRequest.class))
                    : CatalogHandlers.listTables(catalog, namespace);
        }
        TableIdentifier table = TableIdentifier.of(namespace, RESTUtil.decodeString(path.get(3)));
        if (!post) {
            return CatalogHandlers.loadTable(catalog, table, RESTCatalogProperties.SnapshotMode.ALL);
        }
        beforeCommit.run();
        return CatalogHandlers.updateTable(
                catalog, table, json.readValue(exchange.getRequestBody(), UpdateTableRequest.class));
    }

    private static Namespace namespace(String encoded) {
        return Namespace.of(RESTUtil.decodeString(encoded).split("\u001f"));
    }
}
