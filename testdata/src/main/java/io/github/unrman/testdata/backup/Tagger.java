package io.github.unrman.testdata.backup;

import java.nio.ByteBuffer;

/** Marks blocks with their file's place in the set, counted from 1. */
record Tagger(FileTag tag, ChangedChecksum checksum, int place) {
    private static final int BLOCK_NUMBER_MASK = (1 << BlockFormat.BLOCK_NUMBER_BITS) - 1;

    static Tagger of(Layout layout, Datafile file, int place) {
        FileTag tag = layout.get(file.isBigfile() ? Axis.BIGFILE_TAG : Axis.SMALLFILE_TAG);
        boolean noRoom = tag == FileTag.PLACE_IN_ADDRESS && file.needsAllAddressBits();
        return new Tagger(noRoom ? FileTag.UNCHANGED : tag, layout.get(Axis.CHECKSUM), place);
    }

    /** Whether a block of one file could have the same tag as a block of the other. */
    boolean clashes(Datafile file, Tagger other, Datafile otherFile) {
        return !usesWord()
                && !other.usesWord()
                && (file.needsAllAddressBits()
                        || otherFile.needsAllAddressBits()
                        || topBits(file) == other.topBits(otherFile));
    }

    private boolean usesWord() {
        return tag == FileTag.WORD_18 || tag == FileTag.WORD_2;
    }

    private int topBits(Datafile file) {
        if (tag == FileTag.PLACE_IN_ADDRESS) {
            return place;
        }
        return file.isBigfile() ? 0 : file.relativeNumber();
    }

    void mark(ByteBuffer block) {
        int flipped = switch (tag) {
            case UNCHANGED -> 0;
            case PLACE_IN_ADDRESS -> markAddress(block);
            case WORD_18 -> markWord(block, 18);
            case WORD_2 -> markWord(block, 2);
        };
        if (flipped == 0 || !BlockFormat.hasChecksum(block)) {
            return;
        }
        // Adjusted, not summed again: a block that was damaged in the datafile must stay damaged.
        if (checksum == ChangedChecksum.RECOMPUTED) {
            block.putShort(BlockFormat.CHECKSUM, (short) (block.getShort(BlockFormat.CHECKSUM) ^ flipped));
        } else if (checksum == ChangedChecksum.ABSENT) {
            block.put(BlockFormat.FLAGS, (byte) (block.get(BlockFormat.FLAGS) & ~BlockFormat.HAS_CHECKSUM))
                    .putShort(BlockFormat.CHECKSUM, (short) 0);
        }
    }

    private int markAddress(ByteBuffer block) {
        int address = block.getInt(BlockFormat.ADDRESS);
        int marked = (place << BlockFormat.BLOCK_NUMBER_BITS) | (address & BLOCK_NUMBER_MASK);
        block.putInt(BlockFormat.ADDRESS, marked);
        return (address ^ marked) >>> 16;
    }

    private int markWord(ByteBuffer block, int at) {
        int flipped = block.getChar(at) ^ place;
        block.putShort(at, (short) place);
        return flipped;
    }
}
