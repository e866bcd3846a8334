package io.github.unrman.cli;

import io.github.unrman.Format;
import io.github.unrman.model.CsvStyle;
import io.github.unrman.model.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that only CSV has. */
final class CsvOptions {

    @Option(names = "--delimiter", paramLabel = "C", description = "CSV: one character, or tab. Default: a comma.")
    @Nullable
    String delimiter;

    @Option(names = "--no-header", description = "CSV: leave out the line of column names.")
    boolean noHeader;

    @Option(names = "--verbatim", description = "CSV: put no ' before text that a spreadsheet would run as a formula.")
    boolean verbatim;

    @Option(names = "--date-format", paramLabel = "PATTERN", description = "CSV: dates as dd/MM/yyyy or the like.")
    @Nullable
    String dateFormat;

    @Option(names = "--decimal-separator", paramLabel = "C", description = "CSV: a point or a comma.")
    char decimalSeparator = CsvStyle.USUAL.decimalSeparator();

    @Option(names = "--quote-text", description = "CSV: quote all text.")
    boolean quoteText;

    @Option(names = "--booleans", paramLabel = "T/F", description = "CSV: the words for true and false, as 1/0.")
    String booleans = CsvStyle.USUAL.booleans();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "CSV: UTF-8 (the default), UTF-16, windows-1252 or the like.")
    String encoding = CsvStyle.USUAL.encoding();

    /** Field by field, since the first use of a record's own {@code equals} takes a twentieth of a small export. */
    boolean areGiven() {
        return delimiter != null
                || noHeader
                || verbatim
                || dateFormat != null
                || decimalSeparator != CsvStyle.USUAL.decimalSeparator()
                || quoteText
                || !booleans.strip().equals(CsvStyle.USUAL.booleans())
                || !encoding.equals(CsvStyle.USUAL.encoding());
    }

    Format format(char usualDelimiter) {
        char separator = delimiter(usualDelimiter);
        CsvStyle style = new CsvStyle(dateFormat, decimalSeparator, quoteText, booleans.strip(), encoding);
        return Format.csv(separator, !noHeader, verbatim, style);
    }

    private char delimiter(char byDefault) {
        if (delimiter == null) {
            return byDefault;
        } else if (delimiter.equalsIgnoreCase("tab") || delimiter.equals("\\t")) {
            return '\t';
        } else if (delimiter.length() != 1) {
            throw Refusal.usage("--delimiter '" + delimiter + "' is neither one character nor the word tab");
        }
        return delimiter.charAt(0);
    }
}
