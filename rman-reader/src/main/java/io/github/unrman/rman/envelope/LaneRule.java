package io.github.unrman.rman.envelope;

import io.github.unrman.block.FileHeader;

/**
 * How the stored blocks of one datafile are told from all others in its set.
 *
 * @param tag that of its stored header
 * @param originalChecksums whether the blocks kept their checksums when their addresses were changed
 */
public record LaneRule(FileHeader header, long tag, boolean originalChecksums) {

    /** The file's block that is stored as number 0 under a tag, or -1 if the file cannot use the tag. */
    public long base(long laneTag) {
        return LaneTag.base(header, tag, laneTag);
    }

    /** The one computed checksum that a checked block with this tag may have. */
    public int computedChecksum(long laneTag) {
        return originalChecksums ? LaneTag.checksumChange(laneTag, LaneTag.original(header, base(laneTag))) : 0;
    }

    public boolean admits(long laneTag, int computedChecksum) {
        return base(laneTag) >= 0
                && (computedChecksum == StoredBlock.UNCHECKED || computedChecksum == computedChecksum(laneTag));
    }

    /** The highest number that a block under its tags can have. */
    public long highestBlock() {
        return (header.bigfile() ? header.blocks() : 0) | ((1 << LaneTag.NUMBER_BITS) - 1);
    }

    /** Whether a block of this file, or one whose tag is damaged, could pass for the other's. */
    public boolean mayPassFor(LaneRule other) {
        return other.base(tag) >= 0
                || other.admits(other.tag, computedChecksum(tag) ^ LaneTag.checksumChange(tag, other.tag));
    }
}
