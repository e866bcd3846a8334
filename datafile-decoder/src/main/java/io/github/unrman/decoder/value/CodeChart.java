package io.github.unrman.decoder.value;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What each byte sequence of a character set means: what the JDK says, but for a short list of differences. */
final class CodeChart {
    static final int UNDEFINED = -1;

    private static final String DIFFERENCES = "charset-differences.txt";

    /** CNS 11643 plane 14, which Oracle has, later became plane 3, which the JDK has. */
    private static final int PLANE_14 = 0x8EAE;

    private static final int PLANE_3 = 0x8EA3;

    /** A run of sequences that are consecutive characters, or all undefined. */
    private record Run(long first, long last, int firstCode) {}

    private final List<Charset> bases;
    private final NavigableMap<Long, Run> differences = new TreeMap<>();

    /** Of the JDK's charsets, the first that knows a sequence decides. */
    CodeChart(String oracleName, List<Charset> bases) {
        this.bases = bases;
        try (InputStream in = CodeChart.class.getResourceAsStream(DIFFERENCES)) {
            for (String line : new String(in.readAllBytes(), StandardCharsets.US_ASCII).split("\n", -1)) {
                if (line.startsWith(oracleName + " ")) {
                    for (String entry :
                            line.substring(oracleName.length()).strip().split(" ", -1)) {
                        add(entry);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The character of a sequence of this many bytes, the last of them lowest; or {@link #UNDEFINED}. */
    int codePoint(int sequence, int size) {
        long key = Integer.toUnsignedLong(sequence);
        Map.Entry<Long, Run> before = differences.floorEntry(key);
        if (before != null && key <= before.getValue().last()) {
            Run run = before.getValue();
            return run.firstCode() == UNDEFINED ? UNDEFINED : run.firstCode() + (int) (key - run.first());
        }
        int known = sequence >>> 16 == PLANE_14 ? (PLANE_3 << 16) | (sequence & 0xFFFF) : sequence;
        byte[] bytes = ByteBuffer.allocate(Integer.BYTES).putInt(known).array();
        for (Charset base : bases) {
            String text = new String(bytes, Integer.BYTES - size, size, base);
            if (text.codePointCount(0, text.length()) == 1 && text.charAt(0) != '\uFFFD') {
                return text.codePointAt(0);
            }
        }
        return UNDEFINED;
    }

    private void add(String entry) {
        int equals = entry.indexOf('=');
        int dash = entry.indexOf('-');
        long first = Long.parseLong(entry, 0, dash < 0 ? equals : dash, 16);
        long last = Long.parseLong(entry, dash + 1, equals, 16);
        int code = entry.endsWith("=") ? UNDEFINED : Integer.parseInt(entry, equals + 1, entry.length(), 16);
        differences.put(first, new Run(first, last, code));
    }
}
