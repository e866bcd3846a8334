package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.Column;
import io.github.unrman.model.CsvStyle;
import io.github.unrman.model.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** RFC 4180, with line feeds. */
public record CsvFormat(char delimiter, boolean header, boolean verbatim, CsvStyle style)
        implements OutputFormat<Lines> {
    public CsvFormat {
        boolean sign = delimiter >= ' ' && delimiter <= '~' && !Character.isLetterOrDigit(delimiter);
        boolean control = delimiter > 0 && delimiter < ' ' && delimiter != '\r' && delimiter != '\n';
        if (!(sign || control) || delimiter == '"' || delimiter == '\'') {
            throw Refusal.usage("the delimiter must be an ASCII character that is no letter, digit, quote or line end");
        }
        TextEncoding.named(style.encoding());
        CsvFields unused = new CsvFields(delimiter, verbatim, style);
    }

    @Override
    public String extension() {
        return "csv";
    }

    @Override
    public Encoder<Lines> newEncoder(TableHeading heading) {
        List<Column> columns = heading.columns();
        CsvFields fields = new CsvFields(delimiter, verbatim, style);
        List<String> prefixes = new ArrayList<>(Collections.nCopies(columns.size(), String.valueOf(delimiter)));
        prefixes.set(0, "");
        return new LineEncoder(
                prefixes,
                columns.stream().map(fields::of).toList(),
                "",
                "\n",
                fields::takeGuarded,
                TextEncoding.named(style.encoding()));
    }

    @Override
    public Writer<Lines> newWriter(OutputStream out, TableHeading heading) throws IOException {
        List<Column> columns = heading.columns();
        LineWriter writer = new LineWriter(out);
        TextEncoding encoding = TextEncoding.named(style.encoding());
        CsvFields fields = new CsvFields(delimiter, verbatim, style);
        TextBuffer line = TextBuffer.of(encoding.marked() ? "\uFEFF" : "");
        for (int i = 0; header && i < columns.size(); i++) {
            TextBuffer name = TextBuffer.of(columns.get(i).name());
            fields.text(name.data(), 0, name.end(), line);
            line.put(i + 1 < columns.size() ? delimiter : '\n');
        }
        byte[] start = encoding.of(line.data(), line.end());
        writer.append(new Lines(List.of(start), start.length, fields.takeGuarded()));
        return writer;
    }

    @Override
    public long size(Lines lines) {
        return lines.bytes();
    }
}
