package io.github.unrman.decoder.object;

import io.github.unrman.block.lob.LobLocator;
import io.github.unrman.decoder.lob.LobColumn;
import io.github.unrman.decoder.object.NullIndicators.Empty;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.RowStep;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.StoredMembers;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.value.Faults;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.UnreadableValue;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.UserType;
import io.github.unrman.model.UserType.Form;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers an object's or collection's cells, LOBs and nested rows into the one cell at its column's position. */
public final class ObjectStep implements RowStep {
    /** Further than the longest header and prefix of an image. */
    private static final int LATEST_LOCATOR = 40;

    private record Surroundings(
            Function<LobColumn, RowStep> lobs, Function<TableDefinition, Elements.Finder> elements) {}

    /** A stored column, and what it needs from outside the row. */
    private record Node(
            StoredColumn stored,
            List<Node> members,
            @Nullable RowStep lob,
            Elements.@Nullable Finder elements) {}

    private final Node root;
    private final List<Node> lobs = new ArrayList<>();
    /** WKB has no way to tell an empty geometry's parts from NULL ones, so it needs no indicators. */
    private final boolean geometry;

    private final @Nullable StoredColumn row;
    private Empty inRow = Empty.UNKNOWN;
    /** The cell that is being read, to show if it is bad. */
    private long current;

    /**
     * Makes a step for one thread.
     *
     * @param lobSteps makes the step that replaces a locator by its content
     * @param elements gives a nested table's rows by its storage table
     */
    public ObjectStep(
            Column column,
            StoredColumn stored,
            Function<LobColumn, RowStep> lobSteps,
            Function<TableDefinition, Elements.Finder> elements) {
        root = node(column.name(), column.oracleType(), stored, new Surroundings(lobSteps, elements));
        geometry = column.type() instanceof ColumnType.Geometry;
        row = Objects.requireNonNull(stored.object()).row();
    }

    /** Whether a cell that might hold a locator holds the whole image of a VARRAY instead. */
    public static boolean isImage(byte[] data, long span) {
        int flags = data[Span.offset(span)];
        return (flags & ImageReader.PICKLED) != 0 && ((flags | data[Span.offset(span) + 1]) & ImageReader.IN_LOB) == 0;
    }

    /** Joins a row's steps, and marks the positions that it reads. */
    public void addTo(List<RowStep> steps, BitSet wanted) {
        StoredColumn whole = row;
        if (whole != null) {
            // This comes before the steps of the row's other objects, which replace the cells that it looks at.
            steps.add(0, (cells, segment) -> inRow = NullIndicators.of(whole, cells));
        }
        steps.add(this);
        (whole == null ? root.stored() : whole).columns().forEach(column -> wanted.set(column.position()));
    }

    @Override
    public void complete(Cells cells, int segment) {
        int position = root.stored().position();
        int faults = cells.unreadable().size();
        for (Node lob : lobs) {
            resolve(lob, cells, segment);
        }
        if (cells.unreadable().size() > faults) {
            Cells.Unreadable fault = cells.unreadable().get(faults);
            cells.unreadable().subList(faults, cells.unreadable().size()).clear();
            cells.setUnreadable(position, fault.reason(), null);
            return;
        }
        PartWriter out = new PartWriter(cells);
        try {
            boolean present = write(root, row != null, inRow, cells, out);
            cells.set(position, present ? out.span() : Span.NULL);
        } catch (UnreadableValue e) {
            String reason = Span.length(current) <= 0
                    ? "it " + e.reason()
                    : Faults.describe(e.reason(), cells.data(), Span.offset(current), Span.length(current));
            cells.setUnreadable(position, reason, null);
        }
    }

    private Node node(String name, OracleType type, StoredColumn stored, Surroundings outside) {
        StoredMembers object = stored.object();
        List<Node> members = new ArrayList<>();
        for (int i = 0;
                object != null
                        && object.type().form() == Form.OBJECT
                        && i < object.members().size();
                i++) {
            OracleType memberType = object.type().members().get(i).type();
            members.add(node(name, memberType, object.members().get(i), outside));
        }
        RowStep lob = null;
        if (stored.lob()) {
            OracleType content = object == null ? type : OracleType.of(Kind.BLOB);
            lob = outside.lobs()
                    .apply(new LobColumn(new Column(name, content, TypeMapping.of(content, null)), stored, null));
        }
        TableDefinition storage = object == null ? null : object.elements();
        Node node = new Node(
                stored,
                members,
                lob,
                storage == null ? null : outside.elements().apply(storage));
        if (lob != null) {
            lobs.add(node);
        }
        return node;
    }

    /**
     * A VARRAY's cell is its image, a locator, or the start of an image and then a locator. Where that starts is not
     * known, but its inode must end the cell, and what it leads to must be a whole image.
     */
    private static void resolve(Node node, Cells cells, int segment) {
        int position = node.stored().position();
        long span = cells.column(position)[cells.rows()];
        int length = Span.length(span);
        int skipped = 0;
        if (node.stored().object() != null && length > 1) {
            byte[] data = cells.data();
            int start = Span.offset(span);
            int latest = isImage(data, span) ? -1 : LATEST_LOCATOR;
            while (skipped <= Math.min(latest, length)
                    && !LobLocator.of(data, start + skipped, length - skipped).isLocator()) {
                skipped++;
            }
            if (skipped > Math.min(latest, length)) {
                return;
            }
            cells.set(position, Span.of(start + skipped, length - skipped));
        }
        Objects.requireNonNull(node.lob()).complete(cells, segment);
    }

    /** Tells whether the value is not NULL. */
    private boolean write(Node node, boolean borrowsPosition, Empty around, Cells cells, PartWriter out) {
        StoredColumn stored = node.stored();
        StoredMembers object = stored.object();
        UserType type = object == null ? null : object.type();
        boolean hasCell = stored.position() >= 0 && !borrowsPosition;
        current = hasCell ? cells.column(stored.position())[cells.rows()] : Span.NULL;
        boolean absent = NullIndicators.isEmpty(stored, cells);
        if (type != null && type.form() == Form.OBJECT) {
            Empty empty = geometry ? Empty.ARE_NULL : hasCell ? NullIndicators.of(stored, cells) : around;
            if (empty == Empty.UNKNOWN && (hasCell || absent)) {
                throw new UnreadableValue("has null indicators that do not show which of its objects are NULL", null);
            }
            if (!absent || empty == Empty.EXIST) {
                out.head(0);
                for (Node member : node.members()) {
                    write(member, false, empty, cells, out);
                }
                return true;
            }
        }
        if (absent) {
            out.absent(type);
        } else if (type == null) {
            out.leaf(cells.data(), Span.offset(current), Span.length(current));
        } else if (node.elements() == null) {
            ImageReader.read(type, cells.data(), Span.offset(current), Span.length(current), out);
        } else {
            if (Span.length(current) != Elements.ID_BYTES) {
                throw new UnreadableValue("is not the id of a nested table", null);
            }
            Elements elements = node.elements().holding(Elements.setId(cells, current));
            elements.write(cells.data(), current, out);
            cells.doubt(elements.inDoubt() ? Cells.LOCKED : 0);
        }
        return !absent;
    }
}
