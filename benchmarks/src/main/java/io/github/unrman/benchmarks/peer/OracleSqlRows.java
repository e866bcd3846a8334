package io.github.unrman.benchmarks.peer;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Map;
import oracle.sql.BINARY_DOUBLE;
import oracle.sql.BINARY_FLOAT;
import oracle.sql.CharacterSet;
import oracle.sql.DATE;
import oracle.sql.NUMBER;
import oracle.sql.TIMESTAMP;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Decodes a row's stored values with Oracle's driver, straight into parquet-java's record consumer. */
@SuppressWarnings("NullAway.Init") // ParquetWriter calls prepareForWrite first
final class OracleSqlRows extends WriteSupport<byte[][]> {
    static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message events {
              optional int64 ID;
              optional int64 ACCOUNT_ID;
              optional fixed_len_byte_array(6) AMOUNT (DECIMAL(12,2));
              optional fixed_len_byte_array(16) QUANTITY (DECIMAL(38,0));
              optional binary RATE (STRING);
              optional binary DESCRIPTION (STRING);
              optional binary STATUS (STRING);
              optional binary CITY (STRING);
              optional binary CURRENCY (STRING);
              optional float SCORE;
              optional double WEIGHT;
              optional int64 BOOKED_ON (TIMESTAMP(MILLIS,false));
              optional int64 CREATED_AT (TIMESTAMP(MILLIS,false));
              optional int64 UPDATED_AT (TIMESTAMP(MICROS,false));
              optional int64 TRACED_AT (TIMESTAMP(NANOS,false));
              optional binary TOKEN;
            }""");

    private final CharacterSet text = CharacterSet.make(CharacterSet.AL32UTF8_CHARSET);
    private final CharacterSet nationalText = CharacterSet.make(CharacterSet.AL16UTF16_CHARSET);
    private RecordConsumer out;

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public WriteContext init(Configuration configuration) {
        return new WriteContext(SCHEMA, Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer consumer) {
        out = consumer;
    }

    @Override
    public void write(byte[][] row) {
        out.startMessage();
        for (int column = 0; column < row.length; column++) {
            if (row[column].length > 0) {
                String name = SCHEMA.getFieldName(column);
                out.startField(name, column);
                try {
                    add(name, row[column]);
                } catch (SQLException e) {
                    throw new IllegalStateException(name, e);
                }
                out.endField(name, column);
            }
        }
        out.endMessage();
    }

    private void add(String column, byte[] stored) throws SQLException {
        switch (column) {
            case "ID", "ACCOUNT_ID" -> out.addLong(NUMBER.toLong(stored));
            case "AMOUNT" -> addDecimal(NUMBER.toBigDecimal(stored).setScale(2), 6);
            case "QUANTITY" -> addDecimal(NUMBER.toBigDecimal(stored).setScale(0), 16);
            case "RATE" -> addText(NUMBER.toBigDecimal(stored).toPlainString());
            case "DESCRIPTION", "STATUS" -> addText(text.toString(stored, 0, stored.length));
            case "CITY", "CURRENCY" -> addText(nationalText.toString(stored, 0, stored.length));
            case "SCORE" -> out.addFloat(new BINARY_FLOAT(stored).floatValue());
            case "WEIGHT" -> out.addDouble(new BINARY_DOUBLE(stored).doubleValue());
            case "BOOKED_ON" -> addTime(DATE.toLocalDateTime(stored), 1_000);
            case "CREATED_AT" -> addTime(TIMESTAMP.toLocalDateTime(stored), 1_000);
            case "UPDATED_AT" -> addTime(TIMESTAMP.toLocalDateTime(stored), 1_000_000);
            case "TRACED_AT" -> addTime(TIMESTAMP.toLocalDateTime(stored), 1_000_000_000);
            default -> out.addBinary(Binary.fromConstantByteArray(stored));
        }
    }

    private void addDecimal(BigDecimal value, int width) {
        byte[] digits = value.unscaledValue().toByteArray();
        byte[] padded = new byte[width];
        Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, padded, width - digits.length, digits.length);
        out.addBinary(Binary.fromConstantByteArray(padded));
    }

    private void addText(String value) {
        out.addBinary(Binary.fromString(value));
    }

    private void addTime(LocalDateTime time, int perSecond) {
        out.addLong(time.toEpochSecond(ZoneOffset.UTC) * perSecond
                + time.get(ChronoField.NANO_OF_SECOND) / (1_000_000_000 / perSecond));
    }
}
