package io.github.unrman.decoder.value;

import io.github.unrman.model.OracleType.VectorFormat;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;

/** The leaves of an OSON tree as JSON text. The types that JSON lacks become strings, as in Oracle's own output. */
final class OsonScalars {
    private static final String UPPER_HEX = "0123456789ABCDEF";
    private static final String LOWER_HEX = "0123456789abcdef";
    private static final int EXTENDED_VECTOR = 0x01;

    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    private final ValueCursor in;
    private final VectorImage vector = new VectorImage();
    private long[] elements = {};

    OsonScalars(ValueCursor in) {
        this.in = in;
    }

    /** Writes the node whose first byte has just been read. */
    void write(int type, TextOutput out) {
        switch (type >> 4) {
            case 0x0, 0x1 -> string(type, out);
            case 0x2, 0x6 -> number((type & 0x0F) + 1, out);
            case 0x4, 0x5 -> number(type & 0x0F, out);
            default -> tagged(type, out);
        }
    }

    private void tagged(int type, TextOutput out) {
        switch (type) {
            case 0x30 -> out.put("null");
            case 0x31 -> out.put("true");
            case 0x32 -> out.put("false");
            case 0x33 -> string(in.unsigned(1), out);
            case 0x37 -> string(in.unsigned(2), out);
            case 0x38 -> string(in.unsigned(4), out);
            case 0x34, 0x74 -> number(in.unsigned(1), out);
            case 0x35 -> numberAsText(in.unsigned(1), out);
            case 0x7E -> hex(in.unsigned(1), LOWER_HEX, out);
            case 0x3A -> hex(in.unsigned(2), UPPER_HEX, out);
            case 0x3B -> hex(in.unsigned(4), UPPER_HEX, out);
            case 0x7F ->
                floatingPoint(StoredValues.binaryFloat(in.data(), in.skip(Float.BYTES), Float.BYTES), true, out);
            case 0x36 ->
                floatingPoint(StoredValues.binaryFloat(in.data(), in.skip(Double.BYTES), Double.BYTES), false, out);
            case 0x3C, 0x7D -> time(StoredTime.DATE_LENGTH, out);
            case 0x39 -> time(StoredTime.TIMESTAMP_LENGTH, out);
            case 0x7C -> time(StoredTime.ZONED_LENGTH, out);
            case 0x3D -> quoted(StoredInterval::renderYearToMonth, StoredInterval.YEAR_TO_MONTH_LENGTH, out);
            case 0x3E -> quoted(StoredInterval::renderDayToSecond, StoredInterval.DAY_TO_SECOND_LENGTH, out);
            case 0x7B -> vector(out);
            default -> throw new UnreadableValue("is OSON with a node of unknown type 0x" + Integer.toHexString(type));
        }
    }

    void string(int length, TextOutput out) {
        byte[] data = in.data();
        int start = in.skip(length);
        int end = start + length;
        out.put('"');
        int seen = 0;
        for (int from = start; from < end; from++) {
            byte[] text = out.room(end - from);
            int at = out.end();
            for (; from < end && !needsEscape(data[from]); from++) {
                seen |= data[from];
                text[at++] = data[from];
            }
            out.moveTo(at);
            if (from < end) {
                escape((char) data[from], out);
            }
        }
        in.require(seen >= 0 || Utf8.isWellFormed(data, start, end));
        out.put('"');
    }

    private static boolean needsEscape(byte b) {
        return (b & 0xE0) == 0 || b == '"' || b == '\\';
    }

    private static void escape(char c, TextOutput out) {
        int named = "\"\\\b\f\n\r\t".indexOf(c);
        if (named >= 0) {
            out.put('\\').put("\"\\bfnrt".charAt(named));
        } else {
            out.put("\\u00").put(UPPER_HEX.charAt(c >> 4)).put(UPPER_HEX.charAt(c & 0x0F));
        }
    }

    private void number(int length, TextOutput out) {
        int end = NumberToText.write(in.data(), in.skip(length), length, out.room(NumberToText.MAX_LENGTH), out.end());
        in.require(end >= 0);
        out.moveTo(end);
    }

    private void numberAsText(int length, TextOutput out) {
        String text = new String(in.data(), in.skip(length), length, StandardCharsets.ISO_8859_1);
        in.require(JSON_NUMBER.matcher(text).matches());
        out.put(text);
    }

    private void hex(int length, String digits, TextOutput out) {
        byte[] data = in.data();
        int start = in.skip(length);
        out.put('"');
        for (int at = start; at < start + length; at++) {
            out.put(digits.charAt((data[at] >> 4) & 0x0F)).put(digits.charAt(data[at] & 0x0F));
        }
        out.put('"');
    }

    private static void floatingPoint(double value, boolean single, TextOutput out) {
        if (Double.isFinite(value)) {
            out.floatingPoint(value, single);
        } else {
            out.put(Double.isNaN(value) ? "\"Nan\"" : value > 0 ? "\"Inf\"" : "\"-Inf\"");
        }
    }

    private void quoted(RenderingDecoder.Renderer renderer, int length, TextOutput out) {
        renderer.render(in.data(), in.skip(length), length, out.put('"'));
        out.put('"');
    }

    private void time(int length, TextOutput out) {
        byte[] data = in.data();
        int at = in.skip(length);
        long second = StoredTime.epochSecond(data, at);
        int nanos = StoredTime.nanos(data, at, length);
        boolean zoned = length == StoredTime.ZONED_LENGTH;
        in.require(second != StoredTime.MALFORMED && nanos >= 0 && (!zoned || StoredTime.hasZone(data, at)));
        int offset = zoned ? StoredTime.offsetMinutes(data, at) : 0;
        LocalDateTime time = LocalDateTime.ofEpochSecond(second + 60L * offset, 0, ZoneOffset.UTC);
        out.put(time.getYear() < 0 ? "\"-" : "\"").digits(Math.abs(time.getYear()), 4);
        out.put('-').digits(time.getMonthValue(), 2).put('-').digits(time.getDayOfMonth(), 2);
        out.put('T')
                .digits(time.getHour(), 2)
                .put(':')
                .digits(time.getMinute(), 2)
                .put(':')
                .digits(time.getSecond(), 2);
        if (length > StoredTime.DATE_LENGTH) {
            out.fraction(nanos);
        }
        if (offset != 0) {
            out.put(offset < 0 ? '-' : '+')
                    .digits(Math.abs(offset) / 60, 2)
                    .put(':')
                    .digits(Math.abs(offset) % 60, 2);
        }
        out.put(zoned && offset == 0 ? "Z\"" : "\"");
    }

    private void vector(TextOutput out) {
        in.require(in.unsigned(1) == EXTENDED_VECTOR);
        int length = in.unsigned(4);
        vector.open(in.data(), in.skip(length), length);
        if (elements.length < vector.size()) {
            elements = new long[vector.size()];
        }
        vector.copyTo(elements, 0);
        out.put('[');
        for (int i = 0; i < vector.size(); i++) {
            out.put(i > 0 ? "," : "");
            if (vector.format() == VectorFormat.FLOAT32 || vector.format() == VectorFormat.FLOAT64) {
                floatingPoint(vector.valueOf(elements[i]), vector.format() == VectorFormat.FLOAT32, out);
            } else {
                out.put(elements[i] < 0 ? "-" : "").digits(Math.abs((int) elements[i]), 1);
            }
        }
        out.put(']');
    }
}
