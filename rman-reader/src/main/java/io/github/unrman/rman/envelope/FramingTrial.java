package io.github.unrman.rman.envelope;

import io.github.unrman.block.CacheHeader;
import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.io.Bytes;
import java.util.Arrays;

/**
 * How far one framing leads.
 *
 * @param score higher for more valid blocks, and for more of them with a checksum that holds
 * @param open whether it was still going when it reached its limit
 * @param proved whether it gave only valid blocks, and went on or came to padding after a chunk
 * @param chunks the count of chunks that it read to their ends
 * @param firstChunkEnd the payload byte after the first chunk, or -1 if the trial did not get there
 * @param outcome where it stopped, in words
 */
record FramingTrial(
        Framing framing, int score, boolean open, boolean proved, int chunks, long firstChunkEnd, String outcome) {
    static final int LONGEST_PREFIX = 64 << 10;

    private static final int MAX_BLOCKS_PER_CARRIER = 512;
    /** A stream that gives one block more often than this is followed until it stops, or is seen not to. */
    private static final int USUAL_REPEATS = 64;

    private static final String ENDLESS = "it repeats one block without end";

    /** Decodes until some blocks have come from beyond a count of carriers. */
    static FramingTrial run(Bytes piece, BlockFormat format, Framing framing, int carriers) {
        // The header of the next carrier looks like the first literals of an LZO chunk, but is not payload.
        byte[] first = framing.payload(piece, format).copy(framing.start() + framing.prefix(), ChunkStart.BYTES);
        if (!ChunkStart.mayBe(framing.codec(), Arrays.copyOf(first, ChunkStart.BYTES), 0, format)) {
            return new FramingTrial(framing, 0, false, false, 0, -1, "no chunk starts there");
        }
        // Every geometry gets the same slots, or one with a longer header would score on more of the piece.
        long reach = (long) carriers * framing.perSlot(format);
        byte[] block = new byte[format.size()];
        byte[] lastHeader = new byte[CacheHeader.SIZE];
        int repeats = 0;
        int score = 0;
        int blocks = 0;
        int filled = 0;
        int beyond = 0;
        int chunks = 0;
        boolean damage = false;
        long lastChunkEnd = -1;
        long firstChunkEnd = -1;
        try (ChunkReader reader = new ChunkReader(framing.payload(piece, format), framing)) {
            reader.start(reader.firstUnit(framing.start()));
            while (repeats > USUAL_REPEATS || (beyond < 4 * carriers && blocks < carriers * MAX_BLOCKS_PER_CARRIER)) {
                int count = reader.read(block, filled, block.length - filled);
                if (count < 0) {
                    firstChunkEnd = firstChunkEnd < 0 ? reader.chunkEnd() : firstChunkEnd;
                    lastChunkEnd = reader.chunkEnd();
                    repeats += repeats > USUAL_REPEATS ? 1 : 0;
                    chunks += reader.chunkEnd() >= 0 ? 1 : 0;
                    // A clean end scores, and counts towards the limit so that empty units cannot loop.
                    score += blocks > 0 ? 1 : 0;
                    beyond += reader.position() > reach ? 1 : 0;
                    reader.start(reader.nextUnit());
                } else if ((filled += count) == block.length) {
                    int worth = worth(StoredBlock.of(format.at(block, 0)));
                    if (worth == 0 && blocks == 0) {
                        return new FramingTrial(framing, 0, false, false, 0, -1, "its output is not a block");
                    }
                    repeats = Arrays.equals(block, 0, lastHeader.length, lastHeader, 0, lastHeader.length)
                            ? repeats + 1
                            : 0;
                    System.arraycopy(block, 0, lastHeader, 0, lastHeader.length);
                    score += worth;
                    damage |= worth == 0;
                    filled = 0;
                    blocks++;
                    beyond += reader.position() > reach ? 1 : 0;
                }
                if (repeats > Framing.MAX_WASTE_BYTES / format.size()) {
                    return new FramingTrial(framing, score, true, true, chunks, firstChunkEnd, ENDLESS);
                }
            }
            return new FramingTrial(
                    framing, score, true, !damage, chunks, firstChunkEnd, "it gave " + blocks + " blocks and goes on");
        } catch (MalformedStream e) {
            String outcome = "it gave " + blocks + " blocks, and then: " + e.getMessage();
            boolean ended =
                    blocks > 0 && filled == 0 && lastChunkEnd >= 0 && isPadding(framing, format, piece, lastChunkEnd);
            return new FramingTrial(framing, score, false, ended && !damage, chunks, firstChunkEnd, outcome);
        }
    }

    /** Whether the indexer would give up on it, so that no other framing need be tried. */
    boolean endless() {
        return outcome.equals(ENDLESS);
    }

    /** Of two with one score, the better is the one that goes on. */
    int rank() {
        return 2 * score + (open ? 1 : 0);
    }

    /** Repeats a trial that stopped after one chunk, with a prefix that reaches to the next likely start of one. */
    static FramingTrial withNextChunk(Bytes piece, BlockFormat format, FramingTrial stopped, int carriers) {
        Framing framing = stopped.framing;
        byte[] rest = framing.payload(piece, format).copy(stopped.firstChunkEnd, LONGEST_PREFIX);
        FramingTrial best = stopped;
        for (int at = 0, last = rest.length - ChunkStart.BYTES; at <= last; at++) {
            if (ChunkStart.mayBe(framing.codec(), rest, at, format)
                    && ChunkStart.opens(framing.codec(), rest, at, format)) {
                FramingTrial trial = run(piece, format, framing.withPrefix(at), carriers);
                if (trial.score > best.score) {
                    best = trial;
                    // The zeros just before an LZO chunk pass for its start, and may even give a block.
                    last = trial.proved ? at : Math.min(last, at + ChunkStart.BYTES);
                }
            }
        }
        return best;
    }

    /** Whether the rest of a slot is zeros, and no more of the stream follows: zeros alone may be a long prefix. */
    private static boolean isPadding(Framing framing, BlockFormat format, Bytes piece, long from) {
        byte[] rest = framing.payload(piece, format).copy(from, Math.floorMod(-from, framing.perSlot(format)));
        return rest.length >= ChunkStart.BYTES
                && Arrays.equals(rest, new byte[rest.length])
                && !framing.goesOnAfter(piece, format, from, 0);
    }

    private static int worth(StoredBlock block) {
        return switch (block.kind()) {
            case ZERO, DAMAGED -> 0;
            default -> block.computedChecksum() == 0 ? 3 : 2;
        };
    }
}
