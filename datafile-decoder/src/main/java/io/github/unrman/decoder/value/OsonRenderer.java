package io.github.unrman.decoder.value;

/** OSON, the stored form of JSON, as JSON text. Nodes point at their children, so depth and size are bounded here. */
final class OsonRenderer implements RenderingDecoder.Renderer {
    /** Oracle's own limit. */
    private static final int MAX_DEPTH = 1024;

    /** Of one node that updates have moved again and again. It also ends a loop. */
    private static final int MAX_MOVES = 16;

    private static final int MAX_EXPANSION = 100;
    private static final int ALWAYS_ALLOWED_BYTES = 1 << 16;

    private static final int CONTAINER = 0x80;
    private static final int ARRAY = 0x40;
    private static final int WIDE_OFFSETS = 0x20;
    private static final int COUNT_FORM = 0x18;
    private static final int SHARED_FIELDS = 0x18;

    private final ValueCursor in = new ValueCursor("is not well-formed OSON");
    private final OsonHeader header = new OsonHeader(in);
    private final OsonScalars scalars = new OsonScalars(in);

    private long limit;

    @Override
    public void render(byte[] data, int offset, int length, TextOutput out) {
        limit = (long) MAX_EXPANSION * length + out.end() + ALWAYS_ALLOWED_BYTES;
        in.open(data, offset, length);
        header.read();
        node(0, 0, out);
    }

    private void node(long first, int depth, TextOutput out) {
        long offset;
        int type;
        long next = first;
        int moves = 0;
        do {
            in.require(moves++ <= MAX_MOVES);
            offset = next;
            in.seek(header.tree(), offset);
            type = in.unsigned(1);
            next = header.updates().forward(type, offset);
        } while (next != OsonUpdates.NOT_MOVED);
        if ((type & CONTAINER) == 0) {
            scalars.write(type, out);
        } else if (depth < MAX_DEPTH) {
            container(type, offset, depth, out);
        } else {
            throw new UnreadableValue("is OSON nested more than " + MAX_DEPTH + " deep");
        }
        checkSize(out);
    }

    private void container(int type, long offset, int depth, TextOutput out) {
        boolean object = (type & ARRAY) == 0;
        int offsetWidth = (type & WIDE_OFFSETS) != 0 ? 4 : 2;
        int idWidth = object ? header.fieldIdWidth() : 0;
        int count;
        int ids;
        int children;
        if ((type & COUNT_FORM) == SHARED_FIELDS) {
            int other = in.unsigned(offsetWidth);
            children = in.position();
            in.seek(header.tree(), other);
            int otherType = in.unsigned(1);
            in.require(object
                    && (otherType & (CONTAINER | ARRAY)) == CONTAINER
                    && (otherType & COUNT_FORM) != SHARED_FIELDS);
            count = count(otherType);
            ids = in.position();
        } else {
            count = count(type);
            ids = in.skip((long) count * idWidth);
            children = in.position();
        }
        out.put(object ? '{' : '[');
        for (int i = 0; i < count; i++) {
            if (i > 0) {
                out.put(',');
            }
            if (object) {
                in.seek(ids, (long) i * idWidth);
                scalars.string(header.seekName(in.unsigned(idWidth)), out);
                checkSize(out.put(':'));
            }
            in.seek(children, (long) i * offsetWidth);
            node(in.unsigned(offsetWidth) + (header.relativeOffsets() ? offset : 0), depth + 1, out);
        }
        out.put(object ? '}' : ']');
    }

    private int count(int type) {
        return in.unsigned(1 << ((type & COUNT_FORM) >> 3));
    }

    private void checkSize(TextOutput out) {
        if (out.end() > limit) {
            throw new UnreadableValue(
                    "is OSON whose text is over " + MAX_EXPANSION + " times its size", UnreadableValue.AS_BYTES);
        }
    }
}
