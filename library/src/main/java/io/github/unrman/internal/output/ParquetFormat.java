package io.github.unrman.internal.output;

import io.github.unrman.Compression;
import io.github.unrman.ScanResult;
import io.github.unrman.Version;
import io.github.unrman.model.Column;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.parquet.EncodedRowGroup;
import io.github.unrman.parquet.ParquetOutput;
import io.github.unrman.parquet.RowGroupEncoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Parquet, in which each part is a row group. */
public record ParquetFormat(Compression compression) implements OutputFormat<EncodedRowGroup> {
    @Override
    public Encoder<EncodedRowGroup> newEncoder(List<Column> columns) {
        RowGroupEncoder encoder =
                new RowGroupEncoder(columns, io.github.unrman.parquet.Compression.valueOf(compression.name()));
        return new Encoder<>() {
            @Override
            public void add(ColumnBatch batch) {
                encoder.add(batch);
            }

            @Override
            public long size() {
                return encoder.size();
            }

            @Override
            public EncodedRowGroup finish() {
                return encoder.finish();
            }

            @Override
            public void close() {
                encoder.close();
            }
        };
    }

    @Override
    public Writer<EncodedRowGroup> newWriter(OutputStream out, List<Column> columns) throws IOException {
        ParquetOutput file = new ParquetOutput(out, columns);
        return new Writer<>() {
            @Override
            public void append(EncodedRowGroup rowGroup) throws IOException {
                file.append(rowGroup);
            }

            @Override
            public void finish(ScanResult result) throws IOException {
                file.finish(Version.NUMBER, Footer.of(result, columns));
            }
        };
    }

    @Override
    public long size(EncodedRowGroup rowGroup) {
        return rowGroup.size();
    }
}
