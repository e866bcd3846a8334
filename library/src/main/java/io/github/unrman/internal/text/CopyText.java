package io.github.unrman.internal.text;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.live.load.TargetColumn;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.batch.BytesVector;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The text format of PostgreSQL's COPY. */
public final class CopyText {
    private CopyText() {}

    public static OutputFormat.Encoder<Lines> encoder(List<Column> columns, List<TargetColumn> target) {
        List<String> prefixes = new ArrayList<>();
        List<ValueText> fields = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            prefixes.add(i == 0 ? "" : "\t");
            fields.add(field(columns.get(i), target.get(i).family()));
        }
        return new LineEncoder(prefixes, fields, "\\N", "\n", () -> 0, TextEncoding.UTF_8);
    }

    private static ValueText field(Column column, TargetColumn.Family target) {
        ValueText plain = ValueText.of(column);
        if (column.type() == Simple.BYTE_ARRAY) {
            return (vector, row, out) -> {
                out.putAscii("\\\\x");
                plain.append(vector, row, out);
            };
        } else if (column.type() instanceof ColumnType.Timestamp && target != TargetColumn.Family.TEXT) {
            return (vector, row, out) -> {
                int start = out.end();
                plain.append(vector, row, out);
                // Only a year below 1000 starts with a zero or a sign.
                if (out.data()[start] <= '0') {
                    rewrite(out, start, CopyText::withEra);
                }
            };
        } else if (target == TargetColumn.Family.ARRAY && column.type() instanceof ColumnType.ListOf) {
            return rewritten(plain, list -> list.replace('[', '{').replace(']', '}'));
        } else if (target == TargetColumn.Family.INTERVAL) {
            // PostgreSQL takes a sign on each part, and none in front.
            return rewritten(
                    plain, text -> text.startsWith("-") ? text.substring(1).replaceAll("[\\d.]+", "-$0") : text);
        } else if (column.isNested()) {
            // JSON has no line end or tab but as an escape.
            return rewritten(plain, json -> json.replace("\\", "\\\\"));
        } else if (column.type() == Simple.STRING || column.type() == Simple.JSON) {
            return (vector, row, out) -> escaped((BytesVector) vector, row, out);
        }
        return plain;
    }

    private static void escaped(BytesVector text, int row, TextBuffer out) {
        byte[] data = text.data();
        int from = text.offsets()[row];
        int to = text.offsets()[row + 1];
        if (out.putIfPlain(data, from, to, '\\')) {
            return;
        }
        for (int at = from; at < to; at++) {
            switch (data[at]) {
                case '\\' -> out.putAscii("\\\\");
                case '\n' -> out.putAscii("\\n");
                case '\r' -> out.putAscii("\\r");
                case '\t' -> out.putAscii("\\t");
                default -> out.put(data[at]);
            }
        }
    }

    /** ISO's year 0 is 1 BC. */
    private static String withEra(String time) {
        int end = time.indexOf('-', 1);
        int year = Integer.parseInt(time.substring(0, end));
        return year > 0 ? time : Integer.toString(10_001 - year).substring(1) + time.substring(end) + " BC";
    }

    private static ValueText rewritten(ValueText plain, UnaryOperator<String> change) {
        return (vector, row, out) -> {
            int start = out.end();
            plain.append(vector, row, out);
            rewrite(out, start, change);
        };
    }

    private static void rewrite(TextBuffer out, int start, UnaryOperator<String> change) {
        String text = new String(out.data(), start, out.end() - start, StandardCharsets.UTF_8);
        out.moveTo(start);
        out.put(TextBuffer.of(change.apply(text)));
    }
}
