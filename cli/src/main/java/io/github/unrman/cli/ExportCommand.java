package io.github.unrman.cli;

import io.github.unrman.ExportResult;
import io.github.unrman.Format;
import io.github.unrman.OpenOptions;
import io.github.unrman.OracleBackup;
import io.github.unrman.Query;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.Table;
import io.github.unrman.cli.terminal.Terminal;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Write a table, or many, as Parquet, CSV or JSON Lines.", footer = """
                  unrman export /backup --table SALES.ORDERS -o orders.parquet
                  unrman export /backup -t PDB1.HR.STAFF --exclude PHOTO -o staff.parquet
                  unrman export /backup --query 'SELECT id FROM orders WHERE total > 9' -o -
                  unrman export /backup --schema SALES -o lake
                  unrman export users01.dbf --object-id 20962 -o people.parquet \\
                      --columns 'ID NUMBER(10), NAME VARCHAR2(50)'
                  unrman export --jdbc URL --help    (for a running database)
                """)
final class ExportCommand extends TableCommand {

    @Mixin
    final BatchExport batch = new BatchExport();

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Mixin
    final FormatOptions formats = new FormatOptions();

    @Option(
            names = "--manifest",
            paramLabel = "FILE",
            description = "Also write JSON with the SHA-256 of each source and output, and all that was skipped.")
    @Nullable
    Path manifest;

    @Option(
            names = "--lobs-to",
            paramLabel = "DIR",
            description = "Write each LOB or LONG to its own file in this folder, and its path there in the column.")
    @Nullable
    Path lobFolder;

    @Option(
            names = "--max-file-size",
            paramLabel = "SIZE",
            converter = ByteSize.class,
            description = "Split a larger table into NAME.0001.parquet and on. SIZE is such as 500MB or 2GiB.")
    @Nullable
    Long maxFileBytes;

    @Option(
            names = "--partition-by",
            paramLabel = "COLUMN",
            description =
                    "Write Hive-style folders below -o DIR, by a column's value, or by COLUMN:year, COLUMN:month or COLUMN:day.")
    @Nullable
    String partitionBy;

    @Override
    ExitCode run(OpenOptions given, Terminal terminal) {
        OpenOptions options = openOptions(given).overwrite(output.overwrite);
        Query parsed = query.parse();
        ScanOptions scan = scanOptions(parsed).lobsTo(lobFolder);
        if (batch.isAskedFor(table, query.sql)) {
            return batch.run(this, options, scan, terminal);
        }
        Function<OracleBackup, Table> finder = table.finder(parsed);
        if (output.isStandardOutput()) {
            ScanOutput out = ScanOutput.of(this, output, formats, terminal);
            if (manifest != null || maxFileBytes != null || partitionBy != null) {
                throw Refusal.usage(
                        "--manifest, --max-file-size and --partition-by need a file, so they do not go with -o -");
            }
            try (OracleBackup backup = sources.open(options)) {
                return out.write(finder.apply(backup).scan(scan));
            }
        }
        Path file = output.file();
        Format format = formats.format(partitionBy == null ? file : null);
        try (OracleBackup backup = sources.open(options)) {
            backup.checkOutputs(Stream.of(partitionBy == null ? file : null, manifest)
                    .filter(Objects::nonNull)
                    .toList());
            List<ExportResult> files = write(finder.apply(backup).scan(scan), file, format);
            if (manifest != null) {
                backup.writeManifest(manifest, files);
            }
            print(maxFileBytes == null && partitionBy == null ? files.get(0) : files, () -> {}, terminal);
            ExitCode code = ScanSummary.tellWhatIsMissing(files.get(0).scan(), terminal);
            if (!quiet) {
                columns.tellOfNumbersAsText(
                        TypeMapping.numbersAsText(files.get(0).columns()).size(), format, terminal);
                terminal.say(ScanSummary.wrote(files));
                if (format.equals(Format.SQL_LOADER)) {
                    terminal.say(
                            "Beside each .dat file is its .ctl file. In their folder, run sqlldr control=NAME.ctl.");
                }
            }
            return code;
        }
    }

    private List<ExportResult> write(Scan scan, Path file, Format format) {
        if (partitionBy != null) {
            return scan.exportPartitioned(
                    file, partitionBy, format, Objects.requireNonNullElse(maxFileBytes, Long.MAX_VALUE));
        }
        return maxFileBytes == null ? List.of(scan.export(file, format)) : scan.export(file, format, maxFileBytes);
    }
}
