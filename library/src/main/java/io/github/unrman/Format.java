package io.github.unrman;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.ParquetFormat;
import io.github.unrman.internal.script.LoaderFormat;
import io.github.unrman.internal.script.SqlFormat;
import io.github.unrman.internal.text.CsvFormat;
import io.github.unrman.internal.text.JsonLinesFormat;
import io.github.unrman.model.CsvStyle;

/** A kind of file that rows can be written as. */
public final class Format {
    /** Parquet, compressed with Zstandard. */
    public static final Format PARQUET = parquet(Compression.ZSTD);

    /** CSV with commas and a header, in which no text is a formula. */
    public static final Format CSV = csv(',', true, false);

    /** One JSON object to a line. */
    public static final Format JSON_LINES = new Format(new JsonLinesFormat());

    /** A script of INSERT statements for SQL*Plus. */
    public static final Format SQL = new Format(new SqlFormat());

    /** SQL*Loader's data file, NAME.dat, with its control file, NAME.ctl. Either name stands for both. */
    public static final Format SQL_LOADER = new Format(new LoaderFormat());

    private final OutputFormat<?> output;

    Format(OutputFormat<?> output) {
        this.output = output;
    }

    /** Parquet, with a choice of compression. */
    public static Format parquet(Compression compression) {
        return new Format(new ParquetFormat(io.github.unrman.parquet.PageCodec.valueOf(compression.name())));
    }

    /**
     * CSV in UTF-8.
     *
     * @param verbatim whether to leave out the {@code '} before text that a spreadsheet would run as a formula
     */
    public static Format csv(char delimiter, boolean header, boolean verbatim) {
        return csv(delimiter, header, verbatim, CsvStyle.USUAL);
    }

    /** CSV whose values are spelled in another style. */
    public static Format csv(char delimiter, boolean header, boolean verbatim, CsvStyle style) {
        return new Format(new CsvFormat(delimiter, header, verbatim, style));
    }

    /** What the names of such files end in, without the dot. */
    public String extension() {
        return output.extension();
    }

    OutputFormat<?> output() {
        return output;
    }
}
