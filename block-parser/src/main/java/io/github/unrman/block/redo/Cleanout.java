package io.github.unrman.block.redo;

import io.github.unrman.block.Block;
import java.util.ArrayList;
import java.util.List;

/** Says that the transaction of an ITL entry has committed, by an SCN in the form that the entry stores. */
public record Cleanout(int itl, int scnWrap, long scnBase) {
    private static final int COUNT = 1;
    private static final int ENTRIES = 12;
    private static final int ENTRY_SIZE = 8;

    /** Reads the list that starts here. */
    public static List<Cleanout> read(Block field, int list) {
        List<Cleanout> cleanouts = new ArrayList<>();
        for (int i = 0; i < field.u8(list + COUNT); i++) {
            int at = list + ENTRIES + ENTRY_SIZE * i;
            cleanouts.add(new Cleanout(field.u8(at), field.u16(at + 2), field.u32(at + 4)));
        }
        return cleanouts;
    }
}
