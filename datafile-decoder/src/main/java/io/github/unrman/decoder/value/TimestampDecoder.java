package io.github.unrman.decoder.value;

import io.github.unrman.model.ByteWords;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** DATE and the three timestamps. */
final class TimestampDecoder implements ValueDecoder {
    private final UnreadableValue beyondNanos = new UnreadableValue(
            "is outside the years 1677 to 2262, which nanoseconds can count",
            Remedy.use(Setting.TIMESTAMP_UNIT, "micros", ""));

    private final OracleType source;
    private final int shortLength;
    private final int longLength;
    private final TimestampUnit unit;
    private final UnreadableValue tooFine;
    private final boolean truncates;
    private final @Nullable DatabaseZone zone;
    private final RecentHour recent = new RecentHour();

    /** With a zone, the stored fields are taken from it to UTC. */
    TimestampDecoder(OracleType source, ColumnType.Timestamp type, @Nullable DatabaseZone zone) {
        this.source = source;
        unit = type.unit();
        this.zone = zone;
        boolean zoned = source.kind() == Kind.TIMESTAMP_WITH_TIME_ZONE;
        shortLength = zoned ? StoredTime.ZONED_LENGTH : StoredTime.DATE_LENGTH;
        longLength = zoned || source.kind() == Kind.DATE ? shortLength : StoredTime.TIMESTAMP_LENGTH;
        // Only the user's choice gives a unit that is coarser than the declared digits.
        boolean coarser = unit.perSecond()
                < ((ColumnType.Timestamp) TypeMapping.of(source, null)).unit().perSecond();
        truncates = coarser && !type.exact();
        tooFine = coarser
                ? new UnreadableValue("has digits that " + unit.name().toLowerCase(Locale.ROOT) + " cannot hold")
                : new UnreadableValue(
                        "has more fractional digits than " + source + " declares",
                        Remedy.use(Setting.TIMESTAMP_UNIT, "nanos", "to keep them"));
    }

    @Override
    public void decode(byte[] data, long[] spans, int rows, ColumnVector into) {
        int done = zone == null && longLength == StoredTime.DATE_LENGTH && unit != TimestampUnit.NANOS
                ? decodeUsualDates(data, spans, rows, into)
                : 0;
        if (done < rows) {
            decodeAny(data, spans, done, rows, into);
        }
    }

    /** Tells the first row that is neither NULL nor a sound DATE of the common era. */
    private int decodeUsualDates(byte[] data, long[] spans, int rows, ColumnVector into) {
        long[] values = ((LongVector) into).values();
        long perSecond = unit.perSecond();
        // Rows are often stored in the order of their dates.
        long previous = -1;
        long second = StoredTime.MALFORMED;
        for (int row = 0; row < rows; row++) {
            int length = Span.length(spans[row]);
            if (length <= 0) {
                into.setNull(row);
                continue;
            }
            long stored = ByteWords.bigEndian(data, Span.offset(spans[row])) >>> Byte.SIZE;
            if (stored != previous) {
                previous = stored;
                second = StoredTime.ofCommonEra(stored);
            }
            if (length != StoredTime.DATE_LENGTH || second == StoredTime.MALFORMED) {
                return row;
            }
            values[row] = second * perSecond;
        }
        return rows;
    }

    private void decodeAny(byte[] data, long[] spans, int from, int rows, ColumnVector into) {
        long[] values = ((LongVector) into).values();
        long perSecond = unit.perSecond();
        int nanosPerUnit = TimestampUnit.NANOS.perSecond() / unit.perSecond();
        for (int row = from; row < rows; row++) {
            long span = spans[row];
            int offset = Span.offset(span);
            int length = Span.length(span);
            if (length <= 0) {
                into.setNull(row);
                continue;
            }
            long second = recent.epochSecond(data, offset);
            int nanos = StoredTime.nanos(data, offset, length);
            if ((length - shortLength) * (long) (length - longLength) != 0
                    || second == StoredTime.MALFORMED
                    || nanos < 0
                    || (length == StoredTime.ZONED_LENGTH && !StoredTime.hasZone(data, offset))) {
                Faults.mark(into, row, "is not a " + source + " that the ISO calendar has", data, span);
                continue;
            }
            if (zone != null) {
                second = zone.toUtc(second);
                if (second == DatabaseZone.NO_SINGLE_INSTANT) {
                    Faults.mark(into, row, zone.fault(), data, span);
                    continue;
                }
            }
            int fraction = nanosPerUnit == 1 ? nanos : nanosPerUnit == 1000 ? nanos / 1000 : nanos / 1_000_000;
            if (nanosPerUnit == 1 && !StoredTime.fitsNanos(second, nanos)) {
                Faults.mark(into, row, beyondNanos, data, span);
            } else if (!truncates && fraction * nanosPerUnit != nanos) {
                Faults.mark(into, row, tooFine, data, span);
            }
            values[row] = second * perSecond + fraction;
        }
    }
}
