package io.github.unrman.cli;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a size such as 500MB or 1.5GiB. */
final class ByteSize implements ITypeConverter<Long> {
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)\\s*(?:([KMGT])(I)?)?B?");

    @Override
    public Long convert(String text) {
        Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw new TypeConversionException("'" + text + "' is no size, such as 500MB or 2GiB");
        }
        int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2)) + 1;
        BigDecimal unit =
                BigDecimal.valueOf(size.group(3) == null ? 1000 : 1024).pow(power);
        return new BigDecimal(size.group(1))
                .multiply(unit)
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }
}
