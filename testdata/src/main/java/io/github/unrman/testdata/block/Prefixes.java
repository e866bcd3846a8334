package io.github.unrman.testdata.block;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The entries of a leaf with their first key column taken out, and stored once for all that share it. */
public final class Prefixes {
    private static final int FLAG_AND_LOCK = 2;
    private static final int PREFIX_FLAG = 0x02;

    private final int form;
    private final List<byte[]> prefixes = new ArrayList<>();
    /** The place of each prefix's first entry, and then the number of entries. */
    private final List<Integer> firsts = new ArrayList<>();

    private final List<byte[]> shortened = new ArrayList<>();

    public Prefixes(List<byte[]> entries, int form) {
        this.form = form;
        for (byte[] entry : entries) {
            int end = FLAG_AND_LOCK + 1 + entry[FLAG_AND_LOCK];
            byte[] prefix = Arrays.copyOf(entry, end);
            prefix[0] = PREFIX_FLAG;
            prefix[1] = 0;
            if (prefixes.isEmpty() || !Arrays.equals(prefix, prefixes.get(prefixes.size() - 1))) {
                prefixes.add(prefix);
                firsts.add(shortened.size());
            }
            shortened.add(ByteBuffer.allocate(FLAG_AND_LOCK + entry.length - end)
                    .put(entry, 0, FLAG_AND_LOCK)
                    .put(entry, end, entry.length - end)
                    .array());
        }
        firsts.add(entries.size());
    }

    /** The prefixes, then the entries. */
    public List<byte[]> items() {
        List<byte[]> items = new ArrayList<>(prefixes);
        items.addAll(shortened);
        return items;
    }

    public int directoryBytes() {
        return 4 + 4 * prefixes.size();
    }

    /** {@code offsets} are those of the items. */
    public void writeDirectories(ByteBuffer index, short[] offsets) {
        putPair(index, prefixes.size(), 1, (form & 1) != 0);
        boolean entriesFirst = (form & 2) != 0;
        for (int i = prefixes.size(); entriesFirst && i < offsets.length; i++) {
            index.putShort(offsets[i]);
        }
        for (int i = 0; i < prefixes.size(); i++) {
            int end = firsts.get(i + 1);
            int[] shares = {end - firsts.get(i), firsts.get(i), end - 1, end};
            putPair(index, offsets[i], shares[form >>> 3], (form & 4) != 0);
        }
        for (int i = prefixes.size(); !entriesFirst && i < offsets.length; i++) {
            index.putShort(offsets[i]);
        }
    }

    private static void putPair(ByteBuffer index, int first, int second, boolean swapped) {
        index.putShort((short) (swapped ? second : first)).putShort((short) (swapped ? first : second));
    }
}
