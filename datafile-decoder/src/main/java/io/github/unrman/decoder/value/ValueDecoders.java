package io.github.unrman.decoder.value;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import org.jspecify.annotations.Nullable;

/** Chooses the decoder of a column. */
public final class ValueDecoders {
    private ValueDecoders() {}

    /**
     * A new decoder, for one thread.
     *
     * @throws Refusal if the column cannot be decoded
     */
    public static ValueDecoder of(Column column, ValueContext context) {
        OracleType source = column.oracleType();
        if (column.type() == Simple.BYTE_ARRAY) {
            return new RawDecoder(context);
        }

        return switch (source.kind()) {
            case NUMBER, FLOAT -> number(column.type(), column.typeChosen());
            case BINARY_FLOAT, BINARY_DOUBLE -> new FloatDecoder(source.kind());
            case VARCHAR2, CHAR, NVARCHAR2, NCHAR, LONG, CLOB, NCLOB, XMLTYPE -> new TextDecoder(context);
            case DATE, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                column.type() instanceof ColumnType.Timestamp time
                        ? timestamp(source, time, context.databaseTimeZone())
                        : new RenderingDecoder(new TimeText(source)::render);
            case BOOLEAN -> new BooleanDecoder();
            case INTERVAL_YEAR_TO_MONTH -> new RenderingDecoder(StoredInterval::renderYearToMonth);
            case INTERVAL_DAY_TO_SECOND -> new RenderingDecoder(StoredInterval::renderDayToSecond);
            case ROWID -> new RenderingDecoder(StoredRowId::render);
            case UROWID -> new RenderingDecoder(StoredRowId::renderUniversal);
            case BFILE -> new RenderingDecoder(new StoredBfile(context.charset())::render);
            case JSON, RAW, LONG_RAW, BLOB -> json(source, column.type());
            case VECTOR -> new VectorDecoder((ColumnType.ListOf) column.type());
            case OBJECT ->
                throw Refusal.of(
                        Reason.UNSUPPORTED,
                        "objects, collections and opaque types cannot be decoded",
                        Remedy.use(Setting.EXCLUDE, "for the other columns"));
        };
    }

    private static ValueDecoder json(OracleType source, ColumnType type) {
        if (type != Simple.JSON) {
            throw Refusal.of(Reason.UNSUPPORTED, source + " cannot be written as " + type);
        }
        return new RenderingDecoder(new OsonRenderer());
    }

    private static ValueDecoder number(ColumnType type, boolean chosen) {
        if (type instanceof ColumnType.Decimal decimal) {
            return decimal.fitsLong()
                    ? new NumberToLong(decimal, decimal.precision(), decimal.scale())
                    : new NumberToWideDecimal(decimal);
        }
        return switch ((Simple) type) {
            case INT64 -> new NumberToLong(type, NumberToLong.INT64_DIGITS, 0);
            case DOUBLE -> new NumberToDouble();
            case STRING -> new NumberToText(chosen);
            default -> throw Refusal.of(Reason.UNSUPPORTED, "a NUMBER cannot be written as " + type);
        };
    }

    private static ValueDecoder timestamp(OracleType source, ColumnType.Timestamp type, @Nullable String zone) {
        if (source.kind() != Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE || !type.utc()) {
            return new TimestampDecoder(source, type, null);
        }
        if (zone == null) {
            throw Refusal.of(
                    Reason.NO_DICTIONARY,
                    source + " is stored in the database's time zone, which is not known",
                    DatabaseZone.AS_LOCAL_TIMES);
        }
        return new TimestampDecoder(source, type, new DatabaseZone(zone));
    }
}
