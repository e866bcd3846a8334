package io.github.unrman.rman.envelope;

import io.github.unrman.rman.codec.MalformedStream;
import io.github.unrman.rman.io.Bytes;

/**
 * How far one framing leads.
 *
 * @param score higher for more valid blocks, and for more of them with a checksum that holds
 * @param open whether it was still going when it reached its limit
 * @param firstChunkEnd the payload byte after the first chunk, or -1 if the trial did not get there
 * @param outcome where it stopped, in words
 */
record Trial(Framing framing, int score, boolean open, long firstChunkEnd, String outcome) {
    private static final int MAX_BLOCKS_PER_CARRIER = 512;

    /** Decodes until some blocks have come from beyond a count of carriers. */
    static Trial run(Bytes piece, BlockFormat format, Framing framing, int carriers) {
        long reach = (long) carriers * format.size();
        byte[] block = new byte[format.size()];
        int score = 0;
        int blocks = 0;
        int filled = 0;
        int beyond = 0;
        long firstChunkEnd = -1;
        try (ChunkReader reader = new ChunkReader(framing.payload(piece, format), framing)) {
            reader.start(reader.firstUnit(0));
            while (beyond < 4 * carriers && blocks < carriers * MAX_BLOCKS_PER_CARRIER) {
                int count = reader.read(block, filled, block.length - filled);
                if (count < 0) {
                    firstChunkEnd = firstChunkEnd < 0 ? reader.chunkEnd() : firstChunkEnd;
                    // An end that the codec accepts is evidence too, and one that yields nothing must not loop.
                    score += blocks > 0 ? 1 : 0;
                    beyond += reader.position() > reach ? 1 : 0;
                    reader.start(reader.nextUnit());
                } else if ((filled += count) == block.length) {
                    int worth = worth(StoredBlock.of(format.at(block, 0)));
                    if (worth == 0 && blocks == 0) {
                        return new Trial(framing, 0, false, -1, "its output is not a block");
                    }
                    score += worth;
                    filled = 0;
                    blocks++;
                    beyond += reader.position() > reach ? 1 : 0;
                }
            }
            return new Trial(framing, score, true, firstChunkEnd, "it gave " + blocks + " blocks and goes on");
        } catch (MalformedStream e) {
            String outcome = "it gave " + blocks + " blocks, and then: " + e.getMessage();
            return new Trial(framing, score, false, firstChunkEnd, outcome);
        }
    }

    private static int worth(StoredBlock block) {
        return switch (block.kind()) {
            case ZERO, DAMAGED -> 0;
            default -> block.residue() == 0 ? 3 : 2;
        };
    }
}
