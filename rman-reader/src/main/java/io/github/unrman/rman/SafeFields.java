package io.github.unrman.rman;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Lists the bytes of an envelope block that are not zero. Where names and keys lie is unknown, so a value is shown only
 * if it is too short for a key, and is neither text nor the DBID.
 */
final class SafeFields {
    private static final int LONGEST_SHOWN = 4;
    private static final int ZEROS_BETWEEN_FIELDS = 3;
    private static final int MAX_FIELDS = 120;
    private static final int DBID = 28;
    private static final int AFTER_NAME = 40;
    private static final int TAG = 64;
    private static final int AFTER_TAG = 96;

    private SafeFields() {}

    static List<String> ofHeader(Block header) {
        List<String> fields = new ArrayList<>();
        for (int at = CacheHeader.SIZE; at < TAG; at += Integer.BYTES) {
            if (at < DBID || at >= AFTER_NAME) {
                list(fields, "header", header, header.i32(DBID), at, at + Integer.BYTES);
            }
        }
        list(fields, "header", header, header.i32(DBID), AFTER_TAG, header.size());
        return fields;
    }

    static List<String> ofDirectory(Block directory, Block header) {
        List<String> fields = new ArrayList<>();
        list(
                fields,
                "directory",
                directory,
                header.i32(DBID),
                CacheHeader.SIZE,
                directory.size() - CacheHeader.TAIL_SIZE);
        return fields;
    }

    private static void list(List<String> fields, String name, Block block, int dbid, int from, int end) {
        for (int at = from; at < end && fields.size() < MAX_FIELDS; at++) {
            if (block.u8(at) == 0) {
                continue;
            }
            int last = at;
            boolean text = true;
            for (int next = at; next < end && next <= last + ZEROS_BETWEEN_FIELDS; next++) {
                last = block.u8(next) == 0 ? last : next;
                text &= block.u8(next) == 0 || (block.u8(next) >= ' ' && block.u8(next) <= '~');
            }
            int length = last - at + 1;
            boolean shown = length <= LONGEST_SHOWN && (!text || length == 1) && !holds(block, at, dbid);
            String value = shown
                    ? HexFormat.of().formatHex(block.slice(at, length).copy().data())
                    : "(not shown)";
            fields.add(String.format(Locale.ROOT, "%-9s %5d +%-4d %s", name, at, length, value));
            at = last;
        }
    }

    /** Whether a value covers this byte. Its own first bytes may be zeros. */
    private static boolean holds(Block block, int at, int value) {
        return IntStream.rangeClosed(at - Integer.BYTES + 1, Math.min(at, block.size() - Integer.BYTES))
                .anyMatch(start -> block.i32(start) == value);
    }
}
