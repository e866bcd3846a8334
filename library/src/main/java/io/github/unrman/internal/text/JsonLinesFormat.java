package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.batch.BytesVector;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** One JSON object to a line. Numbers keep every digit, and a JSON column is nested as it is. */
public record JsonLinesFormat() implements OutputFormat<Lines> {
    private static final String SHORT_ESCAPES = "\"\\\n\r\t";
    private static final String SHORT_ESCAPE_LETTERS = "\"\\nrt";

    @Override
    public String extension() {
        return "jsonl";
    }

    @Override
    public Encoder<Lines> newEncoder(TableHeading heading) {
        List<Column> columns = heading.columns();
        List<String> prefixes = new ArrayList<>();
        for (Column column : columns) {

            prefixes.add((prefixes.isEmpty() ? "{" : ",") + key(column));
        }
        return new LineEncoder(
                prefixes,
                columns.stream().map(JsonLinesFormat::field).toList(),
                "null",
                "}\n",
                () -> 0,
                TextEncoding.UTF_8);
    }

    @Override
    public Writer<Lines> newWriter(OutputStream out, TableHeading heading) {
        return new LineWriter(out);
    }

    @Override
    public long size(Lines lines) {
        return lines.bytes();
    }

    /** A name in quotes, and a colon. */
    static String key(Column column) {
        TextBuffer name = TextBuffer.of(column.name());
        TextBuffer key = new TextBuffer();
        string(name.data(), 0, name.end(), key);
        return key + ":";
    }

    static ValueText field(Column column) {
        if (ValueText.isText(column)) {
            return (vector, row, out) -> {
                BytesVector text = (BytesVector) vector;
                string(text.data(), text.offsets()[row], text.offsets()[row + 1], out);
            };
        }
        ValueText plain = ValueText.of(column, true);
        ValueText quoted = (vector, row, out) -> {
            out.put('"');
            plain.append(vector, row, out);
            out.put('"');
        };
        if (column.type() == Simple.STRING && column.typeChosen()) {
            // JSON has no number for "Infinity".
            return (vector, row, out) -> {
                BytesVector text = (BytesVector) vector;
                (text.data()[text.offsets()[row + 1] - 1] == 'y' ? quoted : plain).append(vector, row, out);
            };
        }
        return column.type() == Simple.BYTE_ARRAY
                        || column.type() instanceof ColumnType.Geometry
                        || column.type() instanceof ColumnType.Timestamp
                ? quoted
                : plain;
    }

    private static void string(byte[] text, int from, int to, TextBuffer out) {
        out.put('"');
        if (!out.putIfPlain(text, from, to, '\\')) {
            int start = from;
            for (int at = from; at < to; at++) {
                if ((text[at] & 0xFF) < ' ' || text[at] == '"' || text[at] == '\\') {
                    out.put(text, start, at);
                    escape(text[at], out);
                    start = at + 1;
                }
            }
            out.put(text, start, to);
        }
        out.put('"');
    }

    private static void escape(byte ascii, TextBuffer out) {
        out.put('\\');
        int known = SHORT_ESCAPES.indexOf(ascii);
        if (known >= 0) {
            out.put(SHORT_ESCAPE_LETTERS.charAt(known));
        } else {
            out.putAscii("u00");
            out.put(Character.forDigit(ascii >> 4, 16));
            out.put(Character.forDigit(ascii & 15, 16));
        }
    }
}
