package io.github.unrman.decoder.object;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.UnreadableValue;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import io.github.unrman.model.batch.Parts;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Appends one value to a batch's cells, in the form that {@link Parts} splits, with its leaves as Oracle stores them. */
final class PartWriter {
    /** Twice the ordinates that SDO_GEOMETRY can have. */
    static final int MAX_PARTS = 1 << 21;

    private final Cells cells;
    private final int start;
    private int parts;

    PartWriter(Cells cells) {
        this.cells = cells;
        start = cells.size();
    }

    long span() {
        return Span.of(start, cells.size() - start);
    }

    void head(int value) {
        if (++parts > MAX_PARTS) {
            throw new UnreadableValue("has more than " + MAX_PARTS + " attributes and elements", null);
        }
        int at = room(Integer.BYTES);
        ByteBuffer.wrap(cells.data()).putInt(at, value);
    }

    void leaf(byte[] data, int offset, int length) {
        head(length);
        copy(data, offset, length);
    }

    /** Takes parts that are in this form already. */
    void copy(byte[] data, int offset, int length) {
        int at = room(length);
        System.arraycopy(data, offset, cells.data(), at, length);
    }

    void absent(@Nullable UserType type) {
        head(Parts.NULL);
        if (type != null && type.form() == Form.OBJECT) {
            for (UserType.Member member : type.members()) {
                absent(member.type().userType());
            }
        }
    }

    private int room(int bytes) {
        if (!cells.hasRoomFor(bytes)) {
            throw new UnreadableValue("takes its row past " + (Cells.MAX_ROW_BYTES >> 20) + " MB", null);
        }
        return cells.allocate(bytes);
    }
}
