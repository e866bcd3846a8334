package io.github.unrman.decoder.guess;

import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.ValueDecoder;
import io.github.unrman.model.OracleType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Guesses a segment's columns from its values. Each guessed type decodes every value that was observed. */
public final class ColumnGuesser {
    private final OracleCharset charset;
    private final List<ColumnGuess> guesses = new ArrayList<>();

    /** The character set is never guessed: text that is not of this one comes out as RAW. */
    public ColumnGuesser(OracleCharset charset) {
        this.charset = charset;
    }

    /** Takes a stored value of the column at this position, counted from 0. */
    public void observe(int position, byte[] data, int offset, int length) {
        if (length <= 0) {
            return;
        }
        int end = offset + length + ValueDecoder.SLACK;
        if (end <= data.length) {
            guess(position).observe(data, offset, length);
        } else {
            guess(position).observe(Arrays.copyOfRange(data, offset, end), 0, length);
        }
    }

    /** The first columns, named C1, C2 and so on. One with no values is VARCHAR2(1). */
    public List<DeclaredColumn> columns(int width) {
        List<DeclaredColumn> columns = new ArrayList<>();
        for (int position = 0; position < width; position++) {
            OracleType type = guess(position).type();
            columns.add(new DeclaredColumn("C" + (position + 1), position == width - 1 ? type : inPlace(type)));
        }
        return columns;
    }

    /** A column declared as LONG is looked for last, so one that is stored earlier is given as a type of no length. */
    private static OracleType inPlace(OracleType type) {
        return switch (type.kind()) {
            case LONG -> OracleType.of(OracleType.Kind.VARCHAR2);
            case LONG_RAW -> OracleType.of(OracleType.Kind.RAW);
            default -> type;
        };
    }

    private ColumnGuess guess(int position) {
        while (guesses.size() <= position) {
            guesses.add(new ColumnGuess(charset));
        }
        return guesses.get(position);
    }
}
