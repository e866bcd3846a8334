package io.github.unrman.internal.batch;

import io.github.unrman.BatchResult;
import io.github.unrman.Origin;
import io.github.unrman.ScanResult;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.model.Refusal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;

/** Reads a table's {@link Manifest.Output}s back from their JSON, as lists and maps. */
final class WrittenTable {
    private WrittenTable() {}

    static boolean isIntact(Path folder, List<Object> outputs) {
        for (Object output : outputs) {
            Path file = folder.resolve(text(output, "file"));
            if (!Files.isRegularFile(file) || !Manifest.sha256(file).equals(text(output, "sha256"))) {
                return false;
            }
        }
        return !outputs.isEmpty();
    }

    static Origin origin(Object output) {
        Object origin = field(field(output, "scan"), "origin");
        return new Origin(
                text(origin, "database"), number(origin, "dbid"), text(origin, "container"), text(origin, "table"));
    }

    static BatchResult.Exported summary(Path folder, List<Object> outputs) {
        Object scan = field(outputs.get(0), "scan");
        return new BatchResult.Exported(
                origin(outputs.get(0)),
                outputs.stream()
                        .map(output -> folder.resolve(text(output, "file")))
                        .toList(),
                outputs.stream().mapToLong(output -> number(output, "bytes")).sum(),
                outputs.stream()
                        .mapToLong(output -> number(field(output, "scan"), "rows"))
                        .sum(),
                number(scan, "scn"),
                LocalDateTime.parse(text(scan, "time")),
                ScanResult.State.valueOf(text(scan, "state")),
                number(scan, "rowsInDoubt"),
                !field(scan, "losses").equals(List.of())
                        || !field(scan, "badValues").equals(Map.of()),
                ((List<?>) field(scan, "notes")).stream().map(String::valueOf).toList());
    }

    private static String text(Object object, String name) {
        return field(object, name).toString();
    }

    private static long number(Object object, String name) {
        return Long.parseLong(text(object, name));
    }

    private static Object field(Object object, String name) {
        Object value = object instanceof Map<?, ?> map ? map.get(name) : null;
        if (value == null) {
            throw Refusal.usage("the earlier run's record has no '" + name + "'; start again with --overwrite");
        }
        return value;
    }
}
