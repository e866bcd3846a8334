package io.github.unrman.rman.index;

import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.Framing;
import io.github.unrman.rman.envelope.StoredFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.roaringbitmap.RoaringBitmap;

/** Reads what {@link IndexWriter} wrote. */
final class IndexReader {
    private final ByteBuffer in;

    IndexReader(ByteBuffer in) {
        this.in = in;
    }

    PieceIndex index() throws IOException {
        Envelope envelope = new Envelope(new BlockFormat(small(), flag()), flag() ? framing() : null);
        long slots = number();
        List<Lane> lanes = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            lanes.add(new Lane(number(), small(), blocks(), runs(), facts()));
        }
        List<StoredFileHeader> fileHeaders = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            fileHeaders.add(new StoredFileHeader(number(), number(), small(), bytes()));
        }
        List<DamagedSlots> damage = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            damage.add(new DamagedSlots(number(), number(), number(), small(), small()));
        }
        List<LogRun> logs = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            logs.add(new LogRun(number(), number(), number(), number(), bytes()));
        }
        List<RestartPoint> stretches = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            stretches.add(new RestartPoint(number(), number(), number()));
        }
        long otherBlocks = number();
        String flaw = text();
        return new PieceIndex(
                envelope,
                slots,
                lanes,
                fileHeaders,
                damage,
                logs,
                stretches,
                otherBlocks,
                flaw.isEmpty() ? null : flaw);
    }

    SurveyedPiece survey(StoredFile file, Seeking seeking, SeekCache cache) throws IOException {
        PieceIndex index = index();
        PieceMap map =
                new PieceMap(new StretchReader(file, index.envelope().framing(), number(), seeking, cache), cache);
        for (int left = count(); left > 0; left--) {
            map.remember(new Stretch(number(), small(), number(), small(), sightings(), tags()));
        }
        return new SurveyedPiece(index, map);
    }

    String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    private List<Stretch.Sighting> sightings() {
        List<Stretch.Sighting> lanes = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            long first = number();
            lanes.add(new Stretch.Sighting(first, first + number()));
        }
        return List.copyOf(lanes);
    }

    private List<Long> tags() {
        List<Long> tags = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            tags.add(number());
        }
        return List.copyOf(tags);
    }

    private Framing framing() {
        return new Framing(
                Codec.valueOf(text()),
                number(),
                new Framing.Carrier(small(), small(), flag()),
                number(),
                small(),
                flag() ? new Framing.LengthField(small(), flag(), small()) : null);
    }

    private RoaringBitmap blocks() throws IOException {
        RoaringBitmap blocks = new RoaringBitmap();
        blocks.deserialize(ByteBuffer.wrap(bytes()));
        return blocks;
    }

    private Runs runs() {
        long[] table = new long[count()];
        for (int i = 0; i < table.length; i++) {
            table[i] = number() + (i < Runs.FIELDS ? 0 : table[i - Runs.FIELDS]);
        }
        return new Runs(table);
    }

    private LaneFacts facts() {
        return new LaneFacts(number(), number(), number(), small(), small(), flag());
    }

    private byte[] bytes() {
        byte[] bytes = new byte[count()];
        in.get(bytes);
        return bytes;
    }

    /** Every counted item takes at least a byte. */
    private int count() {
        return Objects.checkIndex(small(), in.remaining() + 1);
    }

    private boolean flag() {
        return number() != 0;
    }

    private int small() {
        return Math.toIntExact(number());
    }

    private long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value >>> 1 ^ -(value & 1);
            }
        }
    }
}
