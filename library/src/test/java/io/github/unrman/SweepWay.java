package io.github.unrman;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;

/** A way out of a backup, with what came out as text. */
enum SweepWay {
    BATCHES_THAT_START_OVER(8),
    BATCHES(3),
    READER(2),
    STREAM(2),
    TEXT_FILE(2),
    SPLIT_FILES(1),
    PARQUET_FILE(1),
    BATCH_EXPORT(1);

    private static final long SPLIT_BYTES = 1 << 20;

    /** {@code columns} is empty where the way does not tell them. */
    record Output(long scn, ScanResult.State state, List<String> columns, List<List<String>> rows) {}

    private final int weight;

    SweepWay(int weight) {
        this.weight = weight;
    }

    static SweepWay draw(SplittableRandom random) {
        List<SweepWay> lots = new ArrayList<>();
        for (SweepWay way : values()) {
            lots.addAll(Collections.nCopies(way.weight, way));
        }
        return lots.get(random.nextInt(lots.size()));
    }

    Output export(OracleBackup backup, String table, ScanOptions options, Path folder) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        return switch (this) {
            case BATCHES_THAT_START_OVER ->
                output(backup.table(table).scan(options).forEach(rows::clear, Reading.into(rows)), List.of(), rows);
            case BATCHES -> output(backup.table(table).scan(options).forEach(Reading.into(rows)), List.of(), rows);
            case READER -> {
                try (BatchReader reader = backup.table(table).scan(options).reader()) {
                    for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
                        Reading.into(rows).accept(batch);
                    }
                    yield output(reader.result(), reader.columns(), rows);
                }
            }
            case STREAM -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                ScanResult result = backup.table(table).scan(options).export(out, Format.JSON_LINES);
                yield output(result, List.of(), parse(out.toString(StandardCharsets.UTF_8)));
            }
            case TEXT_FILE, SPLIT_FILES -> {
                Scan scan = backup.table(table).scan(options);
                Path file = folder.resolve("rows.jsonl");
                List<ExportResult> files = this == TEXT_FILE
                        ? List.of(scan.export(file, Format.JSON_LINES))
                        : scan.export(file, Format.JSON_LINES, SPLIT_BYTES);
                for (ExportResult each : files) {
                    rows.addAll(parse(Files.readString(each.file())));
                }
                yield output(files.get(0).scan(), files.get(0).columns(), rows);
            }
            case PARQUET_FILE -> {
                ExportResult file = backup.table(table).scan(options).export(folder.resolve("rows.parquet"));
                yield output(file.scan(), file.columns(), DuckDb.rows(file.file()));
            }
            case BATCH_EXPORT -> {
                BatchResult batch = backup.export(
                        folder.resolve("batch"),
                        new BatchOptions().tables(List.of(table)).scan(options).format(Format.JSON_LINES));
                for (BatchResult.Refused refused : batch.refused()) {
                    throw refused.refusal();
                }
                BatchResult.Exported exported = batch.exported().get(0);
                yield new Output(
                        exported.scn(),
                        exported.state(),
                        List.of(),
                        parse(Files.readString(exported.files().get(0))));
            }
        };
    }

    private static Output output(ScanResult result, List<Column> columns, List<List<String>> rows) {
        return new Output(
                result.scn(), result.state(), columns.stream().map(Column::name).toList(), rows);
    }

    /** The model's text is in lower case, so a T is that of a date. */
    private static List<List<String>> parse(String lines) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        for (String line : lines.lines().toList()) {
            List<String> row = new ArrayList<>();
            JSON.std.mapFrom(line).forEach((name, value) -> {
                String text = Objects.toString(value, null);
                row.add(text == null || name.equals("_ROWID") ? text : text.replace('T', ' '));
            });
            rows.add(row);
        }
        return rows;
    }
}
