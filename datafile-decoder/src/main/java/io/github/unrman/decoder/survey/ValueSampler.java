package io.github.unrman.decoder.survey;

import io.github.unrman.decoder.ddl.DeclaredColumn;
import io.github.unrman.decoder.guess.ColumnGuesser;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.RowShape;
import io.github.unrman.decoder.scan.RowRequest;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.Span;
import java.util.BitSet;
import java.util.List;

/** Shows every value of a segment to the guesser of column types. */
final class ValueSampler {
    private final ColumnGuesser guesser;
    private long rows;
    private int width;

    ValueSampler(OracleCharset charset) {
        guesser = new ColumnGuesser(charset);
    }

    /** The rows of a request that is not counted only add to the guess. */
    RowRequest request(boolean counted) {
        BitSet all = new BitSet();
        all.set(0, RowShape.MAX_WIDTH);
        return new RowRequest(new RowShape(0, 0, RowShape.MAX_WIDTH, all), List.of(), cells -> observe(cells, counted));
    }

    long rows() {
        return rows;
    }

    List<DeclaredColumn> columns() {
        return width == 0 ? List.of() : guesser.columns(width);
    }

    private void observe(Cells cells, boolean counted) {
        rows += counted ? cells.rows() : 0;
        width = Math.max(width, Math.max(1, cells.widest()));
        for (int position = 0; position < cells.widest(); position++) {
            long[] spans = cells.column(position);
            for (int row = 0; row < cells.rows(); row++) {
                if (Span.length(spans[row]) > 0) {
                    guesser.observe(position, cells.data(), Span.offset(spans[row]), Span.length(spans[row]));
                }
            }
        }
    }
}
