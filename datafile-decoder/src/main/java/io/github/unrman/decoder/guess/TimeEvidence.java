package io.github.unrman.decoder.guess;

import io.github.unrman.decoder.value.StoredTime;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;

/** DATE, unless a value has a fraction or a zone. A local time zone leaves no trace. */
final class TimeEvidence implements Evidence {
    private boolean zoned;
    private boolean plain;
    private boolean fractions;
    private boolean needsNanos;
    private boolean fitsNanos = true;

    @Override
    public boolean admits(byte[] data, int offset, int length) {
        if (length == StoredTime.ZONED_LENGTH && StoredTime.hasZone(data, offset)) {
            zoned = true;
        } else if (length == StoredTime.DATE_LENGTH || length == StoredTime.TIMESTAMP_LENGTH) {
            plain = true;
        } else {
            return false;
        }
        long second = StoredTime.epochSecond(data, offset);
        int nanos = StoredTime.nanos(data, offset, length);
        fractions |= length > StoredTime.DATE_LENGTH;
        needsNanos |= nanos % 1000 != 0;
        fitsNanos &= StoredTime.fitsNanos(second, nanos);
        return second != StoredTime.MALFORMED && nanos >= 0 && !(zoned && plain) && (fitsNanos || !needsNanos);
    }

    @Override
    public OracleType type() {
        return fractions
                ? OracleType.of(
                        zoned ? Kind.TIMESTAMP_WITH_TIME_ZONE : Kind.TIMESTAMP,
                        OracleType.UNSPECIFIED,
                        needsNanos ? 9 : 6)
                : OracleType.of(Kind.DATE);
    }
}
