package io.github.unrman.decoder.value;

import io.github.unrman.model.Remedy;
import io.github.unrman.model.batch.ColumnVector;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Marks the rows that give no value. */
public final class Faults {
    private static final int SHOWN_BYTES = 32;

    private Faults() {}

    /** Marks a row as null if nothing is stored for it, and otherwise as bad. */
    static void mark(ColumnVector into, int row, String cause, byte[] data, long span) {
        mark(into, row, cause, null, data, span);
    }

    static void mark(ColumnVector into, int row, UnreadableValue fault, byte[] data, long span) {
        mark(into, row, fault.reason(), fault.remedy(), data, span);
    }

    private static void mark(
            ColumnVector into, int row, String cause, @Nullable Remedy remedy, byte[] data, long span) {
        if (Span.length(span) <= 0) {
            into.setNull(row);
        } else {
            into.setBad(row, describe(cause, data, Span.offset(span), Span.length(span)), remedy);
        }
    }

    /** A cause, worded to follow the bytes that it is about. */
    public static String describe(String cause, byte[] data, int offset, int length) {
        int shown = Math.max(0, Math.min(length, SHOWN_BYTES));
        String bytes = shown == 0 ? "" : HexFormat.of().formatHex(data, offset, offset + shown);
        return "the stored value " + bytes + (length > shown ? "... (" + length + " bytes) " : " ") + cause;
    }
}
