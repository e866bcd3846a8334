package io.github.unrman.decoder.value;

/** The head of an OSON image: its flags, its dictionary of field names, and the start of its tree. Reused. */
final class OsonHeader {
    private static final int MAGIC = 0xFF4A5A;
    private static final int SHORT_NAMES_VERSION = 1;
    private static final int LONG_NAMES_VERSION = 3;

    private static final int RELATIVE_OFFSETS = 0x0001;
    private static final int NAME_COUNT_4 = 0x0008;
    private static final int SCALAR = 0x0010;
    private static final int ONE_BYTE_HASHES = 0x0100;
    private static final int NAME_COUNT_2 = 0x0400;
    private static final int NAME_OFFSETS_4 = 0x0800;
    private static final int TREE_SIZE_4 = 0x1000;
    private static final int LONG_NAME_OFFSETS_2 = 0x0100;

    private final ValueCursor in;
    private final Names shortNames = new Names(1);
    private final Names longNames = new Names(2);
    private final OsonUpdates updates;
    private int flags;
    private int tree;

    OsonHeader(ValueCursor in) {
        this.in = in;
        updates = new OsonUpdates(in);
    }

    void read() {
        in.require(in.unsigned(3) == MAGIC);
        int version = in.unsigned(1);
        if (version < SHORT_NAMES_VERSION || version > LONG_NAMES_VERSION) {
            throw new UnreadableValue("is OSON of version " + version + ", whose layout is not known");
        }
        flags = in.unsigned(2);
        shortNames.count = 0;
        longNames.count = 0;
        int treeSize = has(SCALAR) ? in.unsigned(has(TREE_SIZE_4) ? 4 : 2) : readNames(version);
        tree = in.skip(treeSize);
        updates.read(tree);
    }

    OsonUpdates updates() {
        return updates;
    }

    int tree() {
        return tree;
    }

    boolean relativeOffsets() {
        return has(RELATIVE_OFFSETS);
    }

    int fieldIdWidth() {
        return has(NAME_COUNT_4) ? 4 : has(NAME_COUNT_2) ? 2 : 1;
    }

    /** Moves the cursor to the name of a field, counted from 1, and gives its length. */
    int seekName(int fieldId) {
        return fieldId <= shortNames.count
                ? shortNames.seek(fieldId - 1)
                : longNames.seek(fieldId - 1 - shortNames.count);
    }

    private int readNames(int version) {
        shortNames.count = in.unsigned(fieldIdWidth());
        shortNames.offsetWidth = has(NAME_OFFSETS_4) ? 4 : 2;
        shortNames.size = in.unsigned(shortNames.offsetWidth);
        longNames.size = 0;
        if (version == LONG_NAMES_VERSION) {
            longNames.offsetWidth = (in.unsigned(2) & LONG_NAME_OFFSETS_2) != 0 ? 2 : 4;
            longNames.count = in.unsigned(4);
            longNames.size = in.unsigned(4);
        }
        int treeSize = in.unsigned(has(TREE_SIZE_4) ? 4 : 2);
        in.skip(2); // the count of tiny nodes
        in.require(shortNames.count == 0 || has(ONE_BYTE_HASHES));
        shortNames.locate();
        longNames.locate();
        return treeSize;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** Hashes, offsets, then the names, each after its length. A hash is as wide as a length. */
    private final class Names {
        private final int lengthWidth;
        private int count;
        private int offsetWidth;
        private int size;
        private int offsets;
        private int text;

        Names(int lengthWidth) {
            this.lengthWidth = lengthWidth;
        }

        void locate() {
            in.skip((long) count * lengthWidth);
            offsets = in.skip((long) count * offsetWidth);
            text = in.skip(size);
        }

        int seek(int index) {
            in.require(index >= 0 && index < count);
            in.seek(offsets, (long) index * offsetWidth);
            in.seek(text, in.unsigned(offsetWidth));
            int length = in.unsigned(lengthWidth);
            in.require(length <= text + size - in.position());
            return length;
        }
    }
}
