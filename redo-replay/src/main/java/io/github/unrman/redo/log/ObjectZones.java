package io.github.unrman.redo.log;

/** Tells roughly which data objects each small part of one log changes, so that a later pass can skip most parts. */
final class ObjectZones {
    /** Stands for every data object. */
    static final long ANY = -1;

    /** Takes the offsets between which records start. */
    interface Visitor {
        void stretch(long first, long end);
    }

    private static final int LEAST_ZONE_BITS = 12;

    /** In all logs together, at 12 bytes each. */
    private static final long MAX_ZONES = 1 << 21;

    /** Reading through a gap of this many zones is no costlier than another call. */
    private static final int BRIDGED = 2;

    private final int zoneBits;

    /** The union of the signatures of the objects whose records start in the zone. */
    private final long[] signatures;

    /** Where in the zone the first of those records starts. */
    private final int[] starts;

    ObjectZones(long logBytes, long bytesOfAllLogs) {
        zoneBits = Math.max(LEAST_ZONE_BITS, Long.SIZE - Long.numberOfLeadingZeros(bytesOfAllLogs / MAX_ZONES));
        signatures = new long[(int) (logBytes >>> zoneBits) + 1];
        starts = new int[signatures.length];
    }

    /** Up to three bits. A shift counts modulo 64. */
    static long signature(int dataObjectId) {
        long hash = dataObjectId * 0x9E37_79B9_7F4A_7C15L;
        return 1L << (hash >>> 58) | 1L << (hash >>> 52) | 1L << (hash >>> 46);
    }

    /** Records are added in the order stored. */
    void add(long offset, long signature) {
        int zone = (int) (offset >>> zoneBits);
        if (signatures[zone] == 0) {
            starts[zone] = (int) (offset - ((long) zone << zoneBits));
        }
        signatures[zone] |= signature;
    }

    /** Visits stretches that hold every record that was added with one of these signatures. */
    void forEachStretch(long[] wanted, Visitor visitor) {
        for (int first = next(0, wanted); first < signatures.length; ) {
            int last = first;
            int following = next(first + 1, wanted);
            while (following < signatures.length && following - last <= BRIDGED + 1) {
                last = following;
                following = next(last + 1, wanted);
            }
            visitor.stretch(((long) first << zoneBits) + starts[first], (last + 1L) << zoneBits);
            first = following;
        }
    }

    private int next(int from, long[] wanted) {
        for (int zone = from; zone < signatures.length; zone++) {
            for (long signature : wanted) {
                if (signatures[zone] != 0 && (signatures[zone] & signature) == signature) {
                    return zone;
                }
            }
        }
        return signatures.length;
    }
}
