package io.github.unrman.internal.text;

import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.Parts;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes structs and arrays as JSON, with each leaf as JSON Lines has a column of its type. It serves one thread. */
final class NestedText implements ValueText {
    private record Node(
            Parts parts,
            TextBuffer key,
            List<Node> members,
            @Nullable ValueText leaf) {}

    private final Node root;

    NestedText(Column column) {
        root = node(new Parts(column));
    }

    @Override
    public void append(ColumnVector vector, int row, TextBuffer out) {
        root.parts().unpack(vector, row, row + 1);
        write(root, 0, out);
    }

    private static Node node(Parts parts) {
        return new Node(
                parts,
                TextBuffer.of(JsonLinesFormat.key(parts.column())),
                IntStream.range(0, parts.memberCount())
                        .mapToObj(i -> node(parts.member(i)))
                        .toList(),
                parts.isLeaf() ? JsonLinesFormat.field(parts.column()) : null);
    }

    private static void write(Node node, int index, TextBuffer out) {
        Parts parts = node.parts();
        ValueText leaf = node.leaf();
        if (parts.isNull(index)) {
            out.putAscii("null");
        } else if (leaf != null) {
            leaf.append(parts.vector(), index, out);
        } else {
            boolean array = parts.isArray();
            out.put(array ? '[' : '{');
            for (int i = 0; i < (array ? parts.length(index) : parts.memberCount()); i++) {
                Node member = node.members().get(array ? 0 : i);
                if (i > 0) {
                    out.put(',');
                }
                if (!array) {
                    out.put(member.key());
                }
                write(member, array ? parts.start(index) + i : index, out);
            }
            out.put(array ? ']' : '}');
        }
    }
}
