package io.github.unrman.internal.batch;

import io.github.unrman.internal.output.Destination;
import io.github.unrman.internal.output.Manifest;
import io.github.unrman.internal.output.ScanOutcome;
import io.github.unrman.internal.output.TableOrigin;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * A table as a journal or a manifest lists it. It is read from the JSON of its {@link Manifest.Output}s.
 *
 * @param files relative to the batch's folder
 * @param scan with the rows of all its files, and without their bad values, for which {@code partial} stands
 */
public record WrittenTable(
        List<String> files, long bytes, ScanOutcome scan, boolean partial, List<String> numbersAsText) {
    private static final Pattern FILE =
            Pattern.compile("((?:[^./\\\\:]+/){0,2}?[^./\\\\:]+)(?:/[\\w%.-]+=[\\w%.-]+/part)?(\\.\\d{4})?\\.\\w+");

    static WrittenTable of(List<Object> outputs) {
        Object scan = field(outputs.get(0), "scan");
        long rows = outputs.stream()
                .mapToLong(output -> number(field(output, "scan"), "rows"))
                .sum();
        return new WrittenTable(
                outputs.stream().map(output -> text(output, "file")).toList(),
                outputs.stream().mapToLong(output -> number(output, "bytes")).sum(),
                new ScanOutcome(
                        origin(outputs.get(0)),
                        rows,
                        number(scan, "scn"),
                        LocalDateTime.parse(text(scan, "time")),
                        ScanOutcome.RowState.valueOf(text(scan, "state")),
                        number(scan, "rowsInDoubt"),
                        List.of(),
                        Map.of(),
                        ((List<?>) field(scan, "notes"))
                                .stream().map(String::valueOf).toList(),
                        Map.of(),
                        null),
                !field(scan, "losses").equals(List.of())
                        || !field(scan, "badValues").equals(Map.of()),
                ((List<?>) field(outputs.get(0), "columns"))
                        .stream()
                                .filter(column -> text(column, "type").equals("STRING")
                                        && text(column, "oracleType").matches("(NUMBER|FLOAT).*"))
                                .map(column -> text(column, "name"))
                                .toList());
    }

    /** Gives the outputs of each table in a manifest. */
    static void forEachIn(Destination destination, String manifest, Consumer<List<Object>> tables) {
        List<Object> table = new ArrayList<>();
        Manifest.readField(destination, manifest, "outputs", output -> {
            if (!table.isEmpty() && !origin(output).equals(origin(table.get(0)))) {
                tables.accept(List.copyOf(table));
                table.clear();
            }
            table.add(output);
        });
        if (!table.isEmpty()) {
            tables.accept(table);
        }
    }

    static boolean isIntact(Destination destination, String folder, List<Object> outputs) {
        return !outputs.isEmpty()
                && outputs.stream().allMatch(output -> {
                    String file = folder + "/" + text(output, "file");
                    return destination.exists(file)
                            && Manifest.hash(destination, file).sha256().equals(text(output, "sha256"));
                });
    }

    /** Its {@code [PDB/]OWNER/TABLE}, unless a name is none that a batch gives, as in a manifest that was edited. */
    Optional<String> path() {
        List<String> paths = files.stream()
                .map(FILE::matcher)
                .map(name -> name.matches() ? name.group(1) : "")
                .distinct()
                .toList();
        return paths.size() == 1 && !paths.contains("") ? Optional.of(paths.get(0)) : Optional.empty();
    }

    private static TableOrigin origin(Object output) {
        Object origin = field(field(output, "scan"), "origin");
        return new TableOrigin(
                text(origin, "database"), number(origin, "dbid"), text(origin, "container"), text(origin, "table"));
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
            throw Refusal.usage(
                    "the earlier run's record has no '" + name + "'",
                    Remedy.other("Remove its manifest and start again"));
        }
        return value;
    }
}
