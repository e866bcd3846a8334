package io.github.unrman.block.lob;

import io.github.unrman.block.Block;

/** Locators and index entries are big-endian whatever the order of the block around them. */
final class BigEndian {
    private BigEndian() {}

    static Block slice(Block block, int at, int length) {
        return new Block(block.data(), block.slice(at, length).offset(), length, true);
    }
}
