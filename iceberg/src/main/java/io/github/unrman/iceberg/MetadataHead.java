package io.github.unrman.iceberg;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/**
 * The little of a table's metadata that shows it to need no change. Iceberg's model of all of it takes several times as
 * long to make. The keys are those of the appendix "JSON serialization" of Iceberg's specification.
 *
 * @param summary that of the current snapshot, or empty
 */
record MetadataHead(
        String location, Map<String, String> properties, Map<String, String> summary, boolean hasSchemaOfSnapshot) {
    private static final JsonFactory JSON = new JsonFactory();

    static MetadataHead of(TableMetadata metadata) {
        Snapshot current = metadata.currentSnapshot();
        return new MetadataHead(
                metadata.location(),
                metadata.properties(),
                current == null || current.summary() == null ? Map.of() : current.summary(),
                current != null && Objects.equals(current.schemaId(), metadata.currentSchemaId()));
    }

    static MetadataHead parse(byte[] metadata) {
        try (JsonParser json = JSON.createParser(metadata)) {
            json.nextToken();
            Map<String, JsonObject> snapshots = new HashMap<>();
            JsonObject table = JsonObject.read(json, "properties", snapshots);
            JsonObject current = snapshots.get(table.own.get("current-snapshot-id"));
            return new MetadataHead(
                    Objects.requireNonNull(table.own.get("location"), "its metadata has no location"),
                    table.inner,
                    current == null ? Map.of() : current.inner,
                    current != null
                            && current.own.getOrDefault("schema-id", "").equals(table.own.get("current-schema-id")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The plain values of an object, and those of one object in it. */
    private record JsonObject(Map<String, String> own, Map<String, String> inner) {
        /** Adds the snapshots that it lists, by their ids. */
        static JsonObject read(JsonParser json, String innerKey, Map<String, JsonObject> snapshots) throws IOException {
            Map<String, String> own = new HashMap<>();
            Map<String, String> inner = Map.of();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                JsonToken value = json.nextToken();
                if (value == JsonToken.START_OBJECT && key.equals(innerKey)) {
                    inner = read(json, "", snapshots).own;
                } else if (value == JsonToken.START_ARRAY && key.equals("snapshots")) {
                    while (json.nextToken() == JsonToken.START_OBJECT) {
                        JsonObject snapshot = read(json, "summary", snapshots);
                        snapshots.put(snapshot.own.get("snapshot-id"), snapshot);
                    }
                } else if (value.isScalarValue()) {
                    own.put(key, json.getText());
                } else {
                    json.skipChildren();
                }
            }
            return new JsonObject(own, inner);
        }
    }
}
