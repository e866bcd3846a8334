package io.github.unrman.testdata.storage;

/**
 * An extent of a segment.
 *
 * @param position how many blocks of the segment come before it
 * @param metadata how many of its first blocks are bitmaps, header or map
 * @param unlisted how many of those the extent map leaves out of it
 * @param map the header or map block that lists it
 * @param mapIndex its place in that list
 */
record Extent(int address, int blocks, int position, int metadata, int unlisted, int map, int mapIndex) {
    int end() {
        return position + blocks;
    }

    int addressAt(int segmentPosition) {
        return address + segmentPosition - position;
    }
}
