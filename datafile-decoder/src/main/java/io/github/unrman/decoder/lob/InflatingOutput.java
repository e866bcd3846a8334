package io.github.unrman.decoder.lob;

import io.github.unrman.block.lob.UnreadableLob;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Expands a SecureFile of COMPRESS MEDIUM or HIGH as its stored bytes arrive. It is one zlib stream, or groups that each
 * have a header with the lengths of their units, and then a stream for each unit. Reused. Source: two real LOBs in the
 * tests of github.com/averemee-si/ojdbc-types.
 */
final class InflatingOutput implements LobOutput {
    private static final int GROUP_MAGIC = 0xDEADBEEF;
    private static final int UNIT_COUNT = 21;
    private static final int HEADER_SIZE = 23;
    private static final int UNITS = 29;
    private static final int UNIT_ENTRY_SIZE = 8;

    private final Inflater inflater = new Inflater();
    private final byte[] expanded = new byte[32 << 10];
    private final ByteBuffer header = ByteBuffer.allocate(0xFFFF);
    private LobOutput next = (data, offset, length) -> {};

    private boolean started;
    private boolean grouped;
    private int unitsLeft;
    /** What is still to come of the whole LOB, expanded. */
    private long lobLeft;
    // What is still to come of the current stream.
    private long storedLeft;
    private long expandedLeft;

    void start(long length, LobOutput output) {
        next = output;
        lobLeft = length;
        started = false;
        unitsLeft = 0;
        storedLeft = 0;
        header.clear();
        output.expect(length);
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        ByteBuffer stored = ByteBuffer.wrap(data, offset, length);
        if (!started && length > 0) {
            started = true;
            // No zlib stream starts with the magic's first byte.
            grouped = data[offset] == (byte) (GROUP_MAGIC >>> 24);
            if (!grouped) {
                startStream(lobLeft, Long.MAX_VALUE);
            }
        }
        while (stored.hasRemaining()) {
            if (storedLeft > 0) {
                inflate(stored);
            } else if (unitsLeft > 0) {
                startUnit();
            } else {
                require(grouped && lobLeft > 0);
                readHeader(stored);
            }
        }
    }

    void finish() {
        require(lobLeft == 0 && storedLeft == 0 && unitsLeft == 0);
    }

    private void readHeader(ByteBuffer stored) {
        header.put(stored.get());
        if (header.position() >= UNITS) {
            int size = header.getChar(HEADER_SIZE);
            int units = header.getChar(UNIT_COUNT);
            require(header.getInt(0) == GROUP_MAGIC && units > 0 && size >= UNITS + UNIT_ENTRY_SIZE * units);
            if (header.position() == size) {
                unitsLeft = units;
                header.position(UNITS);
            }
        }
    }

    private void startUnit() {
        startStream(Integer.toUnsignedLong(header.getInt()), Integer.toUnsignedLong(header.getInt()));
        if (--unitsLeft == 0) {
            header.clear();
        }
    }

    private void startStream(long expandedLength, long storedLength) {
        require(expandedLength <= lobLeft && storedLength > 0);
        expandedLeft = expandedLength;
        storedLeft = storedLength;
        inflater.reset();
    }

    private void inflate(ByteBuffer stored) {
        int taken = (int) Math.min(stored.remaining(), storedLeft);
        inflater.setInput(stored.slice(stored.position(), taken));
        stored.position(stored.position() + taken);
        storedLeft -= taken;
        try {
            for (int count; (count = inflater.inflate(expanded)) > 0; ) {
                require(count <= expandedLeft);
                expandedLeft -= count;
                lobLeft -= count;
                next.write(expanded, 0, count);
            }
        } catch (DataFormatException e) {
            throw new UnreadableLob("it is a compressed SecureFile that is damaged, or not of COMPRESS MEDIUM or HIGH: "
                    + e.getMessage());
        }
        if (inflater.finished()) {
            require(expandedLeft == 0 && inflater.getRemaining() == 0 && (!grouped || storedLeft == 0));
            storedLeft = 0;
        } else {
            require(storedLeft > 0 && inflater.needsInput());
        }
    }

    private static void require(boolean addsUp) {
        if (!addsUp) {
            throw UnreadableLob.unknown("a compressed SecureFile whose parts do not expand to their lengths");
        }
    }
}
