package io.github.unrman.decoder.object;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.UnreadableValue;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import io.github.unrman.model.batch.Parts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows of a nested table's storage table, by set id. Once sorted, it is safe for many threads. */
public final class Elements {
    static final int ID_BYTES = 16;
    private static final int CONTENT = ID_BYTES + Integer.BYTES;
    /** An array's header and padding, a reference to it, and room to grow and sort the list. */
    private static final int OVERHEAD = 32;

    /** Gives sorted rows among which are all those of one collection. */
    public interface Finder {
        Elements holding(ByteBuffer setId);
    }

    /** Each is a set id and the element's parts. */
    private final List<byte[]> rows = new ArrayList<>();

    private final Map<ByteBuffer, String> unreadable = new HashMap<>();
    private final StoredColumn id;
    private final StoredColumn element;

    private long bytes;
    private boolean inDoubt;

    public Elements(StoredColumn id, StoredColumn element) {
        this.id = id;
        this.element = element;
    }

    /** The set id in a cell. */
    public static ByteBuffer setId(Cells cells, long span) {
        if (Span.length(span) != ID_BYTES) {
            throw Refusal.of(Reason.DAMAGED, "one of its elements names no collection");
        }
        return ByteBuffer.wrap(cells.data(), Span.offset(span), ID_BYTES);
    }

    /** Takes rows of the storage table, after their steps. */
    public void add(Cells cells) {
        for (int row = 0; row < cells.rows(); row++) {
            byte[] entry = entry(cells, row);
            rows.add(entry);
            bytes += entry.length + OVERHEAD;
        }
        for (Cells.Unreadable value : cells.unreadable()) {
            if (value.position() == element.position()) {
                unreadable.put(ByteBuffer.wrap(entry(cells, value.row()), 0, ID_BYTES), value.reason());
            }
        }
    }

    /** About the memory that it takes. */
    public long bytes() {
        return bytes;
    }

    /** Oracle keeps no order of elements. One by their bytes makes equal collections equal, wherever their rows lie. */
    public void sort(boolean exact) {
        inDoubt = !exact;
        rows.sort((a, b) -> {
            int order = Arrays.compareUnsigned(a, 0, ID_BYTES, b, 0, ID_BYTES);
            order = order != 0 ? order : Arrays.compareUnsigned(a, CONTENT, a.length, b, CONTENT, b.length);
            // A NULL and an empty value differ only in their heads.
            return order != 0 ? order : Arrays.compareUnsigned(a, b);
        });
    }

    boolean inDoubt() {
        return inDoubt;
    }

    void write(byte[] data, long setId, PartWriter out) {
        int from = Span.offset(setId);

        String fault = unreadable.isEmpty() ? null : unreadable.get(ByteBuffer.wrap(data, from, ID_BYTES));
        if (fault != null) {
            throw new UnreadableValue("has an element that cannot be read: " + fault, null);
        }
        int first = 0;
        for (int high = rows.size(); first < high; ) {
            int middle = (first + high) >>> 1;
            if (compare(middle, data, from) < 0) {
                first = middle + 1;
            } else {
                high = middle;
            }
        }
        int end = first;
        while (end < rows.size() && compare(end, data, from) == 0) {
            end++;
        }
        out.head(end - first);
        for (byte[] entry : rows.subList(first, end)) {
            out.copy(entry, ID_BYTES, entry.length - ID_BYTES);
        }
    }

    private int compare(int row, byte[] data, int from) {
        return Arrays.compareUnsigned(rows.get(row), 0, ID_BYTES, data, from, from + ID_BYTES);
    }

    private byte[] entry(Cells cells, int row) {

        long value = cells.column(element.position())[row];
        int length = Span.length(value);
        StoredMembers object = element.object();
        boolean present = length > 0 || (length == 0 && element.lob() && object == null);
        int heads = present ? (object == null ? 1 : 0) : nullHeads(object == null ? null : object.type());
        ByteBuffer entry = ByteBuffer.allocate(ID_BYTES + heads * Integer.BYTES + Math.max(0, length))
                .put(setId(cells, cells.column(id.position())[row]));
        for (int i = 0; i < heads; i++) {
            entry.putInt(present ? length : Parts.NULL);
        }
        return (length > 0 ? entry.put(cells.data(), Span.offset(value), length) : entry).array();
    }

    private static int nullHeads(@Nullable UserType type) {
        return type == null || type.form() != Form.OBJECT
                ? 1
                : 1
                        + type.members().stream()
                                .mapToInt(member -> nullHeads(member.type().userType()))
                                .sum();
    }
}
