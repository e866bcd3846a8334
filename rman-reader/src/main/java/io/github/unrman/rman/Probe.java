package io.github.unrman.rman;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.model.Source;
import io.github.unrman.rman.codec.Codec;
import io.github.unrman.rman.envelope.BlockFormat;
import io.github.unrman.rman.envelope.ChunkStart;
import io.github.unrman.rman.envelope.Entropy;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.FramingSearch;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.RedoBlock;
import io.github.unrman.rman.envelope.StoredBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.set.EnvelopeSearch;
import io.github.unrman.rman.index.PieceIndex;
import io.github.unrman.rman.io.StreamCache;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/**
 * The structure of one piece, safe to attach to a bug report: it has no row data, no names and no keys. Of the blocks
 * that may hold data, only what their checks prove to be a header is reported.
 */
public final class Probe {
    private static final int MAX_LINES = 60;
    private static final int LISTED_BYTES = 16 << 20;
    private static final int MAGIC_REACH = 256;
    private static final int COMPARED_SLOTS = 8;

    /** Like blocks that follow each other, with the entropy of the first in bits per byte. */
    private record Blocks(long first, long count, String kind, double entropy) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%7d x%-6d entropy %.1f  %s", first, count, entropy, kind);
        }
    }

    private final StoredFile file;
    private final BlockFormat format;
    private final int threads;
    private final List<Blocks> blocks = new ArrayList<>();
    private final List<String> magics = new ArrayList<>();

    private Probe(StoredFile file, int threads) {
        this.file = file;
        this.threads = threads;
        format = file.format();
    }

    /** The lines of the report. */
    public static List<String> of(Source piece, int threads) {
        return new Probe(StoredFile.open(piece, new StreamCache()), threads).report();
    }

    private List<String> report() {
        List<String> summary = new ArrayList<>();
        summary.add(file.source().size() + " bytes" + (file.wrapper() == null ? "" : ", wrapped in " + file.wrapper()));
        FileStart head = file.head();
        summary.add("first blocks: "
                + head.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ') + ", "
                + (head.slot() == 0 ? "no block 0" : "block 0 gives " + head.declaredSlots() + " blocks in all"));
        List<String> hypotheses = new ArrayList<>();
        List<String> fields = new ArrayList<>();
        if (head.kind() == FileStart.Kind.PIECE) {
            FramingSearch.find(file, hypotheses::add);
            fields.addAll(SafeFields.ofHeader(head.block()));
            byte[] next = slot(head.slot() + 1);
            if (next.length == format.size() && next[CacheHeader.TYPE] == BlockType.PIECE_DIRECTORY) {
                fields.addAll(SafeFields.ofDirectory(format.at(next, 0), head.block()));
            }
        }
        if (head.kind() == FileStart.Kind.PIECE || head.kind() == FileStart.Kind.HEADLESS) {
            describe(EnvelopeSearch.index(file, List.of(), threads, bytes -> {}), summary, hypotheses);
        }
        listBlocks(summary);
        List<String> lines = new ArrayList<>();
        section(lines, "Summary", summary);
        section(lines, "Fields", fields);
        section(lines, "Blocks", blocks);
        section(lines, "Codec magics", magics);
        section(lines, "Hypotheses", hypotheses.subList(Math.max(0, hypotheses.size() - MAX_LINES), hypotheses.size()));
        return lines;
    }

    private static void section(List<String> lines, String title, List<?> entries) {
        lines.add(title);
        (entries.isEmpty() ? List.of("none") : entries).forEach(entry -> lines.add("  " + entry));
    }

    private static void describe(PieceIndex index, List<String> summary, List<String> hypotheses) {
        summary.add("read as: " + index.envelope() + "; " + index.slots() + " blocks");
        long damaged = index.damage().stream()
                .mapToLong(each -> each.lastSlot() - each.firstSlot() + 1)
                .sum();
        String outcome = index.lanes().size() + " lanes, " + index.fileHeaders().size() + " datafile headers, "
                + index.logs().size() + " runs of redo, " + index.otherBlocks() + " other blocks, " + damaged
                + " unproved";
        summary.add(outcome);
        index.lanes().stream()
                .limit(MAX_LINES / 4)
                .forEach(lane -> summary.add(String.format(
                        Locale.ROOT,
                        "lane with tag %x and %s: %d blocks from %d to %d, first in slot %d",
                        lane.tag(),
                        lane.computedChecksum() < 0 ? "no checksum" : "computed checksum " + lane.computedChecksum(),
                        lane.count(),
                        lane.firstBlock(),
                        lane.lastBlock(),
                        lane.firstSlot())));
        if (index.flaw() != null) {
            summary.add("not whole: " + index.flaw());
        }
        if (index.envelope().framing() == null) {
            hypotheses.add("plain blocks: " + outcome);
        } else if (hypotheses.isEmpty()) {
            hypotheses.add(index.envelope().framing() + ", found after the plain blocks: " + outcome);
        }
    }

    private void listBlocks(List<String> summary) {
        boolean compared = false;
        for (long slot = 0; slot < LISTED_BYTES / format.size() && blocks.size() < MAX_LINES; slot++) {
            byte[] data = slot(slot);
            if (data.length < format.size()) {
                break;
            }
            String kind = slot < file.head().slot() ? "block 0" : kind(format.at(data, 0));
            Blocks last = blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
            if (last != null && last.kind().equals(kind)) {
                blocks.set(blocks.size() - 1, new Blocks(last.first(), last.count() + 1, kind, last.entropy()));
                continue;
            }
            blocks.add(new Blocks(slot, 1, kind, Math.round(Entropy.bitsPerByte(data) * 10) / 10.0));
            findMagics(slot, data);
            if (!compared && Entropy.isNoise(data)) {
                summary.add("offsets at which the " + COMPARED_SLOTS + " blocks from " + slot + " agree: "
                        + agreement(slot));
                compared = true;
            }
        }
    }

    private static String kind(Block block) {
        if (RedoBlock.isValid(block)) {
            return "redo";
        }
        if (!CacheHeader.isFramed(block)) {
            int type = CacheHeader.type(block);
            if ((type == BlockType.PIECE_HEADER || type == BlockType.PIECE_DIRECTORY)
                    && CacheHeader.sizeOfFormat(block.u8(CacheHeader.FORMAT)) == block.size()) {
                return String.format(Locale.ROOT, "type 0x%02x, with no tail", type);
            }
            return StoredBlock.isZero(block) ? "zeros" : "not a block";
        }
        String checksum = !CacheHeader.hasChecksum(block)
                ? "absent"
                : CacheHeader.computedChecksum(block) == 0 ? "holds" : "fails";
        return String.format(
                Locale.ROOT,
                "type 0x%02x, tag %x, checksum %s%s",
                CacheHeader.type(block),
                LaneTag.of(block),
                checksum,
                CacheHeader.isEncrypted(block) ? ", marked as encrypted" : "");
    }

    private void findMagics(long slot, byte[] data) {
        for (int at = 0; at < MAGIC_REACH && magics.size() < MAX_LINES; at++) {
            Codec codec = Codec.byMagic(data, at, data.length);
            if (codec != null && ChunkStart.opens(codec, data, at, format)) {
                magics.add(codec + " at byte " + at + " of block " + slot);
            }
        }
    }

    /** A carrier's header shows as bytes that stay the same from block to block. Only their offsets are given. */
    private BitSet agreement(long first) {
        BitSet same = new BitSet();
        same.set(0, MAGIC_REACH);
        byte[] model = slot(first);
        for (int i = 1; i < COMPARED_SLOTS; i++) {
            byte[] other = slot(first + i);
            for (int at = 0; at < Math.min(MAGIC_REACH, other.length); at++) {
                same.set(at, same.get(at) && other[at] == model[at]);
            }
        }
        return same;
    }

    private byte[] slot(long slot) {
        return file.bytes().copy(slot * format.size(), format.size());
    }
}
