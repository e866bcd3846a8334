package io.github.unrman.decoder.object;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.UserType.Form;
import java.util.Objects;

/**
 * Tells NULL objects from those whose attributes are all NULL. The indicators have a bit for each object, but which is
 * whose is not known. So they decide only where their count leaves one reading.
 */
final class NullIndicators {
    /** What holds for the objects that have no attribute stored. */
    enum Empty {
        EXIST,
        ARE_NULL,
        UNKNOWN
    }

    private final Cells cells;
    private int emptyObjects;
    private boolean delegated;

    /** Those that have indicators of their own, or lie within such an object. They may have a bit here too. */
    private int emptyDelegates;

    private NullIndicators(Cells cells) {
        this.cells = cells;
    }

    /** Judges an object that has a column of indicators, with the objects in it that have none. */
    static Empty of(StoredColumn object, Cells cells) {
        long span = cells.column(object.position())[cells.rows()];
        int bits = 0;
        for (int i = 0; i < Span.length(span); i++) {
            bits += Integer.bitCount(cells.data()[Span.offset(span) + i] & 0xFF);
        }
        if (Span.length(span) <= 0) {
            return isEmpty(object, cells) ? Empty.ARE_NULL : Empty.UNKNOWN;
        } else if (bits == 0) {
            return Empty.EXIST;
        }
        NullIndicators count = new NullIndicators(cells);
        count.visit(object, true);
        int candidates = count.emptyObjects + count.emptyDelegates;
        boolean decided = bits == candidates || candidates == 1 || (count.emptyObjects == 0 && count.delegated);
        return decided ? Empty.ARE_NULL : Empty.UNKNOWN;
    }

    /** Whether no attribute of an object is stored, at any depth; or of any other column, its value. */
    static boolean isEmpty(StoredColumn column, Cells cells) {
        StoredMembers object = column.object();
        if (object == null || object.type().form() != Form.OBJECT) {
            return Span.length(cells.column(column.position())[cells.rows()]) < (column.lob() ? 0 : 1);
        }
        for (StoredColumn member : object.members()) {
            if (!isEmpty(member, cells)) {
                return false;
            }
        }
        return true;
    }

    private void visit(StoredColumn column, boolean own) {
        int empty = isEmpty(column, cells) ? 1 : 0;
        emptyObjects += own ? empty : 0;
        emptyDelegates += own ? 0 : empty;
        delegated |= !own;
        for (StoredColumn member : Objects.requireNonNull(column.object()).members()) {
            StoredMembers inner = member.object();
            if (inner != null && inner.type().form() == Form.OBJECT) {
                visit(member, own && member.position() < 0);
            }
        }
    }
}
