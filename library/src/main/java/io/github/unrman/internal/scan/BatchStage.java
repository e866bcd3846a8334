package io.github.unrman.internal.scan;

import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/** Filters rows or changes columns, between the decoder and the output. Bad values keep their marks. */
public interface BatchStage extends Serializable {
    /** The columns that come out, given those that go in. */
    List<Column> columns(List<Column> input);

    /** A running stage for batches of these columns, for one thread. */
    UnaryOperator<ColumnBatch> start(List<Column> input);
}
