package io.github.unrman.decoder.row;

import java.util.Arrays;

/** How far each piece of a block can reach: to the start of the next one, or the end of the block. */
public final class PieceRoom {
    private final int[] starts;

    public PieceRoom(Pieces pieces) {
        int count = 0;
        for (int[] slots : pieces.tables()) {
            count += slots.length;
        }
        starts = new int[count + 1];
        starts[count] = pieces.bytes().size();
        for (int[] slots : pieces.tables()) {
            count -= slots.length;
            System.arraycopy(slots, 0, starts, count, slots.length);
        }
        Arrays.sort(starts);
    }

    public int limitOf(int piece) {
        int index = Arrays.binarySearch(starts, piece + 1);
        return starts[index < 0 ? -index - 1 : index];
    }
}
