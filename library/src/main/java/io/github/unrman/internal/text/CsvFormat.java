package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.model.Column;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** RFC 4180 in UTF-8, with line feeds. */
public record CsvFormat(char delimiter, boolean header, boolean verbatim) implements OutputFormat<Lines> {
    public CsvFormat {
        boolean sign = delimiter >= ' ' && delimiter <= '~' && !Character.isLetterOrDigit(delimiter);
        boolean control = delimiter > 0 && delimiter < ' ' && delimiter != '\r' && delimiter != '\n';
        if (!(sign || control) || delimiter == '"' || delimiter == '\'') {
            throw Refusal.usage("the delimiter must be an ASCII character that is no letter, digit, quote or line end");
        }
    }

    @Override
    public Encoder<Lines> newEncoder(List<Column> columns) {
        CsvFields fields = new CsvFields(delimiter, verbatim);
        List<String> prefixes = new ArrayList<>(Collections.nCopies(columns.size(), String.valueOf(delimiter)));
        prefixes.set(0, "");
        return new LineEncoder(prefixes, columns.stream().map(fields::of).toList(), "", "\n", fields::takeGuarded);
    }

    @Override
    public Writer<Lines> newWriter(OutputStream out, List<Column> columns) throws IOException {
        LineWriter writer = new LineWriter(out);
        if (header) {
            CsvFields fields = new CsvFields(delimiter, verbatim);
            TextBuffer line = new TextBuffer();
            for (int i = 0; i < columns.size(); i++) {
                TextBuffer name = TextBuffer.of(columns.get(i).name());
                fields.text(name.data(), 0, name.end(), line);
                line.put(i + 1 < columns.size() ? delimiter : '\n');
            }
            writer.append(new Lines(List.of(Arrays.copyOf(line.data(), line.end())), line.end(), fields.takeGuarded()));
        }
        return writer;
    }

    @Override
    public long size(Lines lines) {
        return lines.bytes();
    }
}
