package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.decoder.row.RowOrigin;
import io.github.unrman.decoder.row.RowSink;
import io.github.unrman.decoder.row.RowWalker;
import io.github.unrman.decoder.row.SettledBlock;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Tells whether some pieces can be rows of a table: whether each value is one that its column could hold. */
final class TypeJudge implements Predicate<Pieces>, RowSink {
    private final List<ColumnDefinition> columns = new ArrayList<>();
    private final BatchDecoder decoder;
    private final RowWalker walker;
    private boolean possible;

    TypeJudge(TableDefinition table) {
        List<Column> decoded = new ArrayList<>();
        List<StoredColumn> stored = new ArrayList<>();
        BitSet wanted = new BitSet();
        for (ColumnDefinition column : table.columns()) {
            if (column.stored() != null && !column.stored().lob() && column.refusal() == null) {
                columns.add(column);
                stored.add(column.stored());
                decoded.add(
                        new Column(column.name(), column.type(), TypeMapping.of(column.type(), TimestampUnit.MICROS)));
                wanted.set(column.stored().position());
            }
        }
        decoder = new BatchDecoder(decoded, stored, "+00:00", null, this::judge);
        walker = new RowWalker(table.layout().shape(wanted), List.of(), this);
    }

    @Override
    public boolean test(Pieces pieces) {
        possible = true;
        walker.walk(new RowOrigin(SettledBlock.exact(pieces), 0, 0, 0, (rdba, linksBack) -> {
            throw new LostRow("it is not followed", true);
        }));
        walker.flush();
        return possible;
    }

    @Override
    public void rows(Cells cells) {
        decoder.accept(cells);
        for (ColumnDefinition column : columns) {
            StoredColumn stored = Objects.requireNonNull(column.stored());
            OracleType type = column.type();
            long longest = type.length() == OracleType.UNSPECIFIED
                    ? Integer.MAX_VALUE
                    : type.length() * (type.lengthInCharacters() || type.national() ? 4L : 1L);
            int shortest = column.notNull() && stored.absentValue() == null ? 1 : -1;
            for (int row = 0; row < cells.rows(); row++) {
                int length = Span.length(cells.column(stored.position())[row]);
                possible &= length >= shortest && length <= longest;
            }
        }
    }

    @Override
    public void lost(String rowId, LostRow cause) {
        // A row that continues elsewhere is no evidence either way.
    }

    private void judge(ColumnBatch batch) {
        for (int i = 0; i < columns.size(); i++) {
            possible &= batch.vector(i).badValues().isEmpty();
        }
    }
}
