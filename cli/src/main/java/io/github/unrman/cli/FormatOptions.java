package io.github.unrman.cli;

import io.github.unrman.Compression;
import io.github.unrman.Format;
import io.github.unrman.model.Refusal;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What kind of file to write. */
final class FormatOptions {

    /** The words of {@code --format}. */
    enum Kind {
        PARQUET,
        CSV,
        JSONL,
        SQL,
        SQLLDR
    }

    @Option(
            names = "--format",
            paramLabel = "KIND",
            description =
                    "parquet, csv or jsonl. In export also sql (INSERTs for SQL*Plus) or sqlldr (NAME.ctl and NAME.dat); in diff also sql (a script that undoes it). Default: by the file's extension, or else parquet. -o - writes csv to standard output.")
    @Nullable
    Kind kind;

    @Option(
            names = "--compression",
            paramLabel = "CODEC",
            description = "Parquet: zstd (the default), snappy, gzip, lz4 or none.")
    @Nullable
    Compression compression;

    @Mixin
    final CsvOptions csv = new CsvOptions();

    /** The format of this file, or of the files of a folder if it is null. */
    Format format(@Nullable Path file) {
        String name = String.valueOf(file).toLowerCase(Locale.ROOT);
        Kind chosen = kind == null ? byName(name) : kind;
        if (chosen != Kind.CSV && csv.areGiven()) {
            throw Refusal.usage(
                    "options such as --delimiter and --no-header are for CSV; add --format csv, or leave them out");
        }
        if (chosen != Kind.PARQUET && compression != null && compression != Compression.NONE) {
            throw Refusal.usage("--compression is for Parquet; to compress text, pipe -o - into a compressor");
        }
        return switch (chosen) {
            case PARQUET -> compression == null ? Format.PARQUET : Format.parquet(compression);
            case CSV -> csv.format(name.endsWith(".tsv") ? '\t' : ',');
            case JSONL -> Format.JSON_LINES;
            case SQL -> Format.SQL;
            case SQLLDR -> Format.SQL_LOADER;
        };
    }

    private static Kind byName(String name) {
        if (name.matches("(?s).*\\.(json|(csv|tsv|jsonl?)\\.(gz|zst|bz2|xz|zip))")) {
            throw Refusal.usage("the output's name promises a format that unrman does not write. End it in .parquet,"
                    + " .csv, .tsv or .jsonl, or give --format");
        }
        if (name.equals("-") || name.endsWith(".csv") || name.endsWith(".tsv")) {
            return Kind.CSV;
        } else if (name.endsWith(".sql") || name.endsWith(".ctl")) {
            return name.endsWith(".sql") ? Kind.SQL : Kind.SQLLDR;
        }
        return name.endsWith(".jsonl") || name.endsWith(".ndjson") ? Kind.JSONL : Kind.PARQUET;
    }
}
