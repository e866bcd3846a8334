package io.github.unrman.testdata.capture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists what a capture folder holds. */
public final class Capture {
    private static final Pattern ANSWER_NAME = Pattern.compile("([^@]+)(?:@(\\d+))?\\.tsv");

    private Capture() {}

    /** Every table of every backup. */
    public static List<CapturedTable> tables(Path folder) throws IOException {
        List<List<String>> backups = fields(folder.resolve("backups.tsv"));
        List<CapturedTable> tables = new ArrayList<>();
        for (List<String> backup : backups.stream().skip(1).toList()) {
            List<Path> sources = Stream.of(backup.get(2).split(" "))
                    .map(folder.resolve("backups")::resolve)
                    .toList();
            answers(folder.resolve("answers").resolve(backup.get(1)))
                    .forEach((name, answers) -> tables.add(new CapturedTable(backup.get(0), sources, name, answers)));
        }
        if (tables.isEmpty()) {
            throw new IOException(folder + " lists no backup, so there is nothing to compare");
        }
        return tables;
    }

    private static Map<String, NavigableMap<Long, Path>> answers(Path folder) throws IOException {
        Map<String, NavigableMap<Long, Path>> tables = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            files.forEach(file -> {
                Matcher name = ANSWER_NAME.matcher(file.getFileName().toString());
                if (name.matches()) {
                    tables.computeIfAbsent(name.group(1), table -> new TreeMap<>())
                            .put(name.group(2) == null ? CapturedTable.ANY_SCN : Long.parseLong(name.group(2)), file);
                }
            });
        }
        if (tables.isEmpty()) {
            throw new IOException(folder + " holds no answers");
        }
        return tables;
    }

    /** The lines of a tab-separated file, which must all be as wide as the first. */
    static List<List<String>> fields(Path file) throws IOException {
        List<List<String>> lines = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            List<String> fields = List.of(line.split("\t", -1));
            lines.add(fields);
            if (fields.size() != lines.get(0).size()) {
                throw new IOException(file + ": line " + lines.size() + " has " + fields.size() + " fields, not "
                        + lines.get(0).size());
            }
        }
        return lines;
    }
}
