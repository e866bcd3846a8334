package io.github.unrman.internal.output;

import io.github.unrman.Progress;
import io.github.unrman.ScanResult;
import io.github.unrman.internal.files.IoFailure;
import io.github.unrman.internal.scan.RowSource;
import io.github.unrman.internal.work.OrderedWork;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Workers scan, encode and compress whole parts, and the calling thread appends them in the order of the splits. */
public final class Export<T, P> {
    private static final long WAITING_BYTES_PER_WORKER = 16L << 20;

    private final RowSource<T> rows;
    private final OutputFormat<P> format;
    private final Progress progress;
    private final List<T> tallies = new ArrayList<>();

    /** A split gives its parts, and then its tally. */
    private record Product<T, P>(@Nullable P part, @Nullable T tally, long inputBytes) {}

    public Export(RowSource<T> rows, OutputFormat<P> format, Progress progress) {
        this.rows = rows;
        this.format = format;
        this.progress = progress;
    }

    /** The end of the named stream is written only once the rows have been shown to be right. */
    public ScanResult writeTo(OutputStream out, String name, int threads) {
        long bytes = 0;
        for (int split = 0; split < rows.splitCount(); split++) {
            bytes += rows.bytes(split);
        }
        progress.start("Exporting " + rows.origin(), bytes);
        try {
            OutputFormat.Writer<P> writer = format.newWriter(out, rows.columns());
            new OrderedWork<Product<T, P>>(rows.splitCount(), threads * WAITING_BYTES_PER_WORKER, this::size)
                    .run(rows.sequential() ? 1 : threads, SplitWorker::new, product -> take(product, writer, name));
            ScanResult result = rows.conclude(tallies);
            writer.finish(result);
            return result.noting(writer.notes());
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
    }

    private long size(Product<T, P> product) {
        return product.part() == null ? 0 : format.size(product.part());
    }

    private void take(Product<T, P> product, OutputFormat.Writer<P> writer, String name) {
        try {
            if (product.part() != null) {
                writer.append(product.part());
            }
        } catch (IOException e) {
            throw IoFailure.writing(name, e);
        }
        if (product.tally() != null) {
            tallies.add(product.tally());
            progress.advance(product.inputBytes());
        }
    }

    private final class SplitWorker implements OrderedWork.Worker<Product<T, P>> {
        private final PartCutter<P> cutter = new PartCutter<>(format.newEncoder(rows.columns()), this::handOver);
        private final RowSource.Reader<T> reader = rows.newReader(cutter);
        private OrderedWork.@Nullable Outlet<Product<T, P>> outlet;

        @Override
        public void run(int split, OrderedWork.Outlet<Product<T, P>> outlet) {
            this.outlet = outlet;
            T tally = reader.read(split, outlet::abandoned);
            cutter.cut();
            outlet.put(new Product<>(null, tally, rows.bytes(split)));
        }

        private void handOver(P part) {
            Objects.requireNonNull(outlet).put(new Product<>(part, null, 0));
        }

        @Override
        public void close() {
            try (cutter) {
                reader.close();
            }
        }
    }
}
