package io.github.unrman.decoder.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.ddl.ColumnList;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.ListVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Runs stored values through a decoder, between bytes of junk, and shows each result as text. */
public final class Decoded {
    public static final String BAD = "bad: ";
    public static final String NULL = "NULL";

    private Decoded() {}

    public static Column column(String ddl) {
        OracleType type = ColumnList.parse("C " + ddl).get(0).type();
        return new Column("C", type, TypeMapping.of(type, null));
    }

    public static ValueContext context(OracleType type) {
        return new ValueContext(type.national() ? OracleCharset.AL16UTF16 : OracleCharset.AL32UTF8, "+00:00", false);
    }

    static String one(String ddl, String hex) {
        return one(column(ddl), hex);
    }

    static String one(Column column, String hex) {
        return one(column, context(column.oracleType()), hex);
    }

    static String one(Column column, ValueContext context, String hex) {
        return all(column, context, List.of(HexFormat.of().parseHex(hex))).get(0);
    }

    static List<String> all(String ddl, List<byte[]> values) {
        return all(column(ddl), values);
    }

    public static List<String> all(Column column, List<byte[]> values) {
        return all(column, context(column.oracleType()), values);
    }

    public static List<String> all(Column column, ValueContext context, List<byte[]> values) {
        byte[] data =
                new byte[values.stream().mapToInt(v -> v == null ? 0 : v.length).sum() + ValueDecoder.SLACK];
        new Random(data.length).nextBytes(data);
        long[] spans = new long[values.size()];
        for (int row = 0, at = 0; row < spans.length; row++) {
            byte[] value = values.get(row);
            spans[row] = value == null ? Span.NULL : Span.of(at, value.length);
            if (value != null) {
                System.arraycopy(value, 0, data, at, value.length);
                at += value.length;
            }
        }
        ValueDecoder decoder = ValueDecoders.of(column, context);
        ColumnVector vector = ColumnVector.of(column.type(), spans.length);
        decoder.decode(data, spans, spans.length, vector);
        List<String> shown = show(column.type(), vector, spans.length);
        vector.reset();
        decoder.decode(data, spans, spans.length, vector);
        assertThat(show(column.type(), vector, spans.length))
                .as("a second batch")
                .isEqualTo(shown);
        return shown;
    }

    public static List<String> show(ColumnType type, ColumnVector vector, int rows) {
        List<String> shown = new ArrayList<>();
        int nulls = 0;
        for (int row = 0; row < rows; row++) {
            shown.add(vector.nulls()[row] ? NULL : show(type, row, vector));
            nulls += vector.nulls()[row] ? 1 : 0;
            if (vector.nulls()[row] && vector instanceof BytesVector bytes) {
                assertThat(bytes.offsets()[row + 1]).isEqualTo(bytes.offsets()[row]);
            }
        }
        assertThat(vector.nullCount()).isEqualTo(nulls);
        vector.badValues()
                .forEach(bad -> shown.set(
                        bad.row(),
                        BAD
                                + bad.reason()
                                + (bad.remedy() == null
                                        ? ""
                                        : "; " + bad.remedy().setting() + "="
                                                + bad.remedy().value())));
        return shown;
    }

    private static String show(ColumnType type, int row, ColumnVector vector) {
        if (vector instanceof BytesVector bytes) {
            byte[] value = Arrays.copyOfRange(bytes.data(), bytes.offsets()[row], bytes.offsets()[row + 1]);
            if (type == Simple.BYTE_ARRAY) {
                return HexFormat.of().formatHex(value);
            }
            String text = new String(value, StandardCharsets.UTF_8);
            if (!Arrays.equals(text.getBytes(StandardCharsets.UTF_8), value)) {
                throw new AssertionError("not UTF-8: " + HexFormat.of().formatHex(value));
            }
            return text;
        }
        if (vector instanceof ListVector list) {
            return Arrays.stream(list.elements(), list.offsets()[row], list.offsets()[row + 1])
                    .mapToObj(element -> show(((ColumnType.ListOf) type).element(), element))
                    .collect(Collectors.joining(",", "[", "]"));
        }
        if (vector instanceof WideDecimalVector wide) {
            byte[] bytes = ByteBuffer.allocate(16)
                    .putLong(wide.high()[row])
                    .putLong(wide.low()[row])
                    .array();
            return new BigDecimal(new BigInteger(bytes), ((ColumnType.Decimal) type).scale()).toPlainString();
        }
        return show(type, ((LongVector) vector).values()[row]);
    }

    private static String show(ColumnType type, long value) {
        if (type instanceof ColumnType.Decimal decimal) {
            return BigDecimal.valueOf(value, decimal.scale()).toPlainString();
        }
        if (type instanceof ColumnType.Timestamp time) {
            int perSecond = time.unit().perSecond();
            int nanos = Math.floorMod(value, perSecond) * (1_000_000_000 / perSecond);
            return LocalDateTime.ofEpochSecond(Math.floorDiv(value, perSecond), nanos, ZoneOffset.UTC)
                    .toString();
        }
        return switch ((Simple) type) {
            case FLOAT -> Float.toString(Float.intBitsToFloat(Math.toIntExact(value)));
            case DOUBLE -> Double.toString(Double.longBitsToDouble(value));
            default -> Long.toString(value);
        };
    }
}
