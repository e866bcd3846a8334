package io.github.unrman.rman.index;

import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.Framing;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** Writes an index as variable-length integers. {@link IndexReader} mirrors it. */
final class IndexWriter {
    private final ByteArrayOutputStream out;

    IndexWriter(ByteArrayOutputStream out) {
        this.out = out;
    }

    void index(PieceIndex index) {
        envelope(index.envelope());
        numbers(index.slots(), index.lanes().size());
        for (Lane lane : index.lanes()) {
            lane(lane);
        }
        numbers(index.fileHeaders().size());
        for (StoredFileHeader fileHeader : index.fileHeaders()) {
            numbers(fileHeader.slot(), fileHeader.tag(), fileHeader.computedChecksum());
            bytes(fileHeader.header());
        }
        numbers(index.damage().size());
        for (DamagedSlots damage : index.damage()) {
            numbers(damage.firstSlot(), damage.lastSlot(), damage.tag(), damage.number(), damage.computedChecksum());
        }
        numbers(index.logs().size());
        for (LogRun run : index.logs()) {
            numbers(run.sequence(), run.firstBlock(), run.count(), run.firstSlot());
            bytes(run.header());
        }
        numbers(index.stretches().size());
        for (RestartPoint stretch : index.stretches()) {
            numbers(stretch.unit(), stretch.start(), stretch.end());
        }
        numbers(index.otherBlocks());
        text(Objects.requireNonNullElse(index.flaw(), ""));
    }

    void map(PieceMap map) {
        List<Stretch> stretches = map.stretches();
        numbers(map.reader().plainEnd(), stretches.size());
        for (Stretch stretch : stretches) {
            numbers(
                    stretch.position(),
                    stretch.skip(),
                    stretch.next(),
                    stretch.nextSkip(),
                    stretch.lanes().size());
            for (Stretch.Sighting lane : stretch.lanes()) {
                numbers(lane.first(), lane.last() - lane.first());
            }
            numbers(stretch.closed().size());
            for (long tag : stretch.closed()) {
                numbers(tag);
            }
        }
    }

    void text(String text) {
        bytes(text.getBytes(StandardCharsets.UTF_8));
    }

    private void envelope(Envelope envelope) {
        Framing framing = envelope.framing();
        numbers(envelope.format().size(), flag(envelope.format().bigEndian()), flag(framing != null));
        if (framing != null) {
            text(framing.codec().name());
            Framing.Carrier carrier = framing.carrier();
            Framing.LengthField field = framing.lengthField();
            numbers(framing.firstSlot(), carrier.header(), carrier.tail(), flag(carrier.checked()));
            numbers(framing.start(), framing.prefix(), flag(field != null));
            if (field != null) {
                numbers(field.offset(), flag(field.bigEndian()), field.excess());
            }
        }
    }

    private void lane(Lane lane) {
        numbers(lane.tag(), lane.computedChecksum());
        ByteBuffer blocks = ByteBuffer.allocate(lane.blocks().serializedSizeInBytes());
        lane.blocks().serialize(blocks);
        bytes(blocks.array());
        long[] table = lane.runs().table();
        numbers(table.length);
        for (int i = 0; i < table.length; i++) {
            numbers(table[i] - (i < Runs.FIELDS ? 0 : table[i - Runs.FIELDS]));
        }
        LaneFacts facts = lane.facts();
        numbers(facts.oldestScn(), facts.oldestDataScn(), facts.newestScn());
        numbers(facts.spaceBlocks(), facts.relativeFile(), flag(facts.familiar()));
    }

    private void bytes(byte[] bytes) {
        numbers(bytes.length);
        out.writeBytes(bytes);
    }

    private void numbers(long... values) {
        for (long value : values) {
            long rest = value << 1 ^ value >> 63;
            for (; (rest & ~0x7F) != 0; rest >>>= 7) {
                out.write((int) rest | 0x80);
            }
            out.write((int) rest);
        }
    }

    private static int flag(boolean set) {
        return set ? 1 : 0;
    }
}
