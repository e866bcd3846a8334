package io.github.unrman.parquet;

import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives each leaf of a struct or array column its values, and the levels that tell where they stand. */
final class NestedEncoder implements RowGroupEncoder.Input {
    private final Parts parts;
    private final List<Leaf> leaves = new ArrayList<>();

    /** Adds an encoder for each leaf to the list, whose owner finishes them. */
    NestedEncoder(Column column, Workspace workspace, int pageBytes, List<ColumnEncoder> encoders) {
        parts = new Parts(column);
        addLeaves(List.of(parts), List.of(column.name()), workspace, pageBytes);
        leaves.forEach(leaf -> encoders.add(leaf.encoder()));
    }

    @Override
    public void add(ColumnVector packed, int rows) {
        parts.unpack(packed, 0, rows);
        for (Leaf leaf : leaves) {
            for (int row = 0; row < rows; row++) {
                leaf.addLevels(0, row, 0, 0, 0);
            }
            Parts values = leaf.way().get(leaf.way().size() - 1);
            leaf.encoder().addLeaves(values.vector(), values.size());
        }
    }

    private void addLeaves(List<Parts> way, List<String> path, Workspace workspace, int pageBytes) {
        Parts last = way.get(way.size() - 1);
        if (last.isLeaf()) {
            int arrays = (int) way.stream().filter(Parts::isArray).count();
            ColumnEncoder encoder =
                    new ColumnEncoder(last.column(), workspace, pageBytes, path, arrays, way.size() + arrays);
            leaves.add(new Leaf(way, encoder));
        }
        for (int i = 0; i < last.memberCount(); i++) {
            Parts member = last.member(i);
            Stream<String> names = last.isArray()
                    ? Stream.of(FileSchema.LIST, FileSchema.ELEMENT)
                    : Stream.of(member.column().name());
            addLeaves(
                    Stream.concat(way.stream(), Stream.of(member)).toList(),
                    Stream.concat(path.stream(), names).toList(),
                    workspace,
                    pageBytes);
        }
    }

    /** The way leads from the column down to the leaf. */
    private record Leaf(List<Parts> way, ColumnEncoder encoder) {

        /** Every part is optional and so defines one level. An array with elements defines one more. */
        void addLevels(int depth, int index, int repetition, int definition, int arrays) {
            Parts part = way.get(depth);
            if (part.isNull(index)) {
                encoder.addLevels(repetition, definition);
            } else if (part.isLeaf() || (part.isArray() && part.length(index) == 0)) {
                encoder.addLevels(repetition, definition + 1);
            } else if (!part.isArray()) {
                addLevels(depth + 1, index, repetition, definition + 1, arrays);
            } else {
                for (int i = 0; i < part.length(index); i++) {
                    addLevels(
                            depth + 1,
                            part.start(index) + i,
                            i == 0 ? repetition : arrays + 1,
                            definition + 2,
                            arrays + 1);
                }
            }
        }
    }
}
