package io.github.unrman.decoder.scan;

import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.RowShape;
import io.github.unrman.decoder.row.RowStep;
import java.util.List;
import java.util.function.Consumer;

/** One table's rows, out of a scan that may serve several tables of a cluster. */
public record RowRequest(RowShape shape, List<RowStep> steps, Consumer<Cells> consumer) {}
