package io.github.unrman.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How CSV spells its values, for a reader that expects other than the usual.
 *
 * @param dateFormat a pattern such as {@code dd/MM/yyyy HH:mm:ss.fff}, or null for ISO 8601 with every digit
 * @param decimalSeparator a point or a comma
 * @param quoteText whether all text is quoted, and not only where it must be
 * @param booleans the words for true and false, with a slash between them
 * @param encoding the name of one of Java's character sets
 */
public record CsvStyle(
        @Nullable String dateFormat, char decimalSeparator, boolean quoteText, String booleans, String encoding)
        implements Serializable {
    public static final CsvStyle USUAL = new CsvStyle(null, '.', false, "true/false", "UTF-8");

    public CsvStyle {
        if (decimalSeparator != '.' && decimalSeparator != ',') {
            throw Refusal.usage("the decimal separator must be a point or a comma");
        }
        if (!booleans.matches("(\\p{Alnum}+)/(?!\\1$)\\p{Alnum}+")) {
            throw Refusal.usage("'" + booleans + "' is not two words for true and false, such as 1/0 or t/f");
        }
    }
}
