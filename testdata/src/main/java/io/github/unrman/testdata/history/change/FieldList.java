package io.github.unrman.testdata.history.change;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The body of a change or of an undo record: a list of lengths, then the fields, each padded to four bytes. */
public final class FieldList {
    /** Oracle leaves whatever its buffer held in the padding. */
    private static final byte PADDING = (byte) 0xC3;

    private FieldList() {}

    public static int padded(int length) {
        return (length + 3) & ~3;
    }

    public static int size(List<byte[]> fields) {
        int size = padded(2 + 2 * fields.size());
        for (byte[] field : fields) {
            size += padded(field.length);
        }
        return size;
    }

    public static byte[] encode(Dialect dialect, List<byte[]> fields) {
        Bytes list = dialect.field(size(fields));
        Arrays.fill(list.array(), PADDING);
        list.u16(0, 2 + 2 * fields.size());
        int at = padded(list.u16(0));
        for (int i = 0; i < fields.size(); i++) {
            list.u16(2 + 2 * i, fields.get(i).length).put(at, fields.get(i));
            at += padded(fields.get(i).length);
        }
        return list.array();
    }

    public static List<byte[]> decode(Bytes bytes, int start) {
        List<byte[]> fields = new ArrayList<>();
        int at = start + padded(bytes.u16(start));
        for (int entry = 2; entry < bytes.u16(start); entry += 2) {
            fields.add(bytes.range(at, bytes.u16(start + entry)));
            at += padded(bytes.u16(start + entry));
        }
        return fields;
    }
}
