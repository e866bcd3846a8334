package io.github.unrman.decoder.guess;

import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.StoredInterval;
import io.github.unrman.decoder.value.StoredRowId;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;

/** The families that one column may still belong to. RAW is what remains when none is left. */
final class ColumnGuess {
    private static final int MAX_RAW = 2000;

    /** In order of preference: the families that bytes are least likely to fit by chance come first. */
    private final Evidence[] families;

    private int remaining;
    private int longest;

    ColumnGuess(OracleCharset charset) {
        families = new Evidence[] {
            new LobEvidence(charset),
            new TimeEvidence(),
            new ShapeEvidence(Kind.INTERVAL_DAY_TO_SECOND, StoredInterval::isDayToSecond),
            new ShapeEvidence(Kind.INTERVAL_YEAR_TO_MONTH, ColumnGuess::isYears),
            new ShapeEvidence(Kind.BOOLEAN, (data, offset, length) -> length == 1 && (data[offset] & ~1) == 0),
            new ShapeEvidence(Kind.BFILE, new TrialDecoder(Kind.BFILE, charset)::decodes),
            new NumberEvidence(),
            new TextEvidence(charset),
            new FloatEvidence(Kind.BINARY_DOUBLE),
            new FloatEvidence(Kind.BINARY_FLOAT),
            new NationalTextEvidence(),
            new ShapeEvidence(Kind.ROWID, StoredRowId::isLikely)
        };
        remaining = families.length;
    }

    void observe(byte[] data, int offset, int length) {
        longest = Math.max(longest, length);
        for (int i = remaining - 1; i >= 0; i--) {
            if (!families[i].admits(data, offset, length)) {
                System.arraycopy(families, i + 1, families, i, --remaining - i);
            }
        }
    }

    /** Five bytes of text can pass for an interval, but only for one of millions of years. */
    private static boolean isYears(byte[] data, int offset, int length) {
        return StoredInterval.isYearToMonth(data, offset, length)
                && Math.abs(StoredInterval.leading(data, offset)) < 1_000_000;
    }

    OracleType type() {
        if (longest == 0) {
            return OracleType.sized(Kind.VARCHAR2, 1, false);
        }
        for (int i = 0; i < remaining; i++) {
            OracleType type = families[i].type();
            if (type != null) {
                return type;
            }
        }
        return longest > MAX_RAW ? OracleType.of(Kind.LONG_RAW) : OracleType.sized(Kind.RAW, longest, false);
    }
}
