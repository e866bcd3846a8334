package io.github.unrman.testdata.live;

import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions of Oracle's that H2 lacks. */
public final class SqlFunctions {
    /** A ROWID's text is base 64 of these many bits: object, file, block and slot. */
    private static final int[] TEXT_BITS = {36, 18, 36, 18};

    private static final int[] STORED_BITS = {32, 10, 22, 16};

    private SqlFunctions() {}

    public static String sysContext(String namespace, String parameter) {
        return switch (parameter) {
            case "DB_NAME" -> "live";
            case "CON_ID" -> "3";
            case "CON_NAME" -> "PDB1";
            case "CURRENT_SCHEMA" -> "APP";
            default -> throw new IllegalArgumentException(parameter);
        };
    }

    public static @Nullable LocalDateTime extractUtc(@Nullable OffsetDateTime time) {
        return time == null ? null : LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC);
    }

    public static @Nullable OffsetDateTime fromTz(@Nullable LocalDateTime time, String zone) {
        return time == null ? null : time.atZone(ZoneId.of(zone)).toOffsetDateTime();
    }

    public static @Nullable Period toYmInterval(@Nullable String iso) {
        return iso == null ? null : Period.parse(iso);
    }

    public static @Nullable Duration toDsInterval(@Nullable String iso) {
        return iso == null ? null : Duration.parse(iso);
    }

    public static byte[] charToRowId(String text) {
        BigInteger fields = new BigInteger(1, Base64.getDecoder().decode("AA" + text));
        return lastBytes(repacked(fields, TEXT_BITS, STORED_BITS), 10);
    }

    public static String rowIdToChar(byte[] rowId) {
        return Base64.getEncoder()
                .encodeToString(lastBytes(repacked(new BigInteger(1, rowId), STORED_BITS, TEXT_BITS), 15))
                .substring(2);
    }

    private static BigInteger repacked(BigInteger fields, int[] from, int[] to) {
        BigInteger result = BigInteger.ZERO;
        int below = IntStream.of(from).sum();
        for (int i = 0; i < from.length; i++) {
            below -= from[i];
            result = result.shiftLeft(to[i]).or(fields.shiftRight(below).mod(BigInteger.ONE.shiftLeft(from[i])));
        }
        return result;
    }

    private static byte[] lastBytes(BigInteger value, int count) {
        return Arrays.copyOfRange(value.setBit(Byte.SIZE * count).toByteArray(), 1, count + 1);
    }
}
