package io.github.unrman.internal.output;

import io.github.unrman.parquet.EncodedRowGroup;
import io.github.unrman.parquet.PageCodec;
import io.github.unrman.parquet.ParquetOutput;
import io.github.unrman.parquet.RowGroupEncoder;
import java.io.IOException;
import java.io.OutputStream;

/** Parquet, in which each part is a row group. */
public record ParquetFormat(PageCodec compression) implements OutputFormat<EncodedRowGroup> {
    public static final ParquetFormat DEFAULT = new ParquetFormat(PageCodec.ZSTD);

    @Override
    public String extension() {
        return "parquet";
    }

    @Override
    public int maxParts(TableHeading heading) {
        return ParquetOutput.maxRowGroups(heading.columns());
    }

    @Override
    public Encoder<EncodedRowGroup> newEncoder(TableHeading heading) {
        class RowGroups extends RowGroupEncoder implements Encoder<EncodedRowGroup> {
            RowGroups() {
                super(heading.columns(), compression);
            }
        }
        return new RowGroups();
    }

    @Override
    public Writer<EncodedRowGroup> newWriter(OutputStream out, TableHeading heading) throws IOException {
        ParquetOutput file = new ParquetOutput(out, heading.columns());
        return new Writer<>() {
            @Override
            public void append(EncodedRowGroup rowGroup) throws IOException {
                file.append(rowGroup);
            }

            @Override
            public void finish(ScanOutcome outcome) throws IOException {
                file.finish(Footer.VERSION, Footer.of(outcome, heading.columns()));
            }
        };
    }

    @Override
    public long size(EncodedRowGroup rowGroup) {
        return rowGroup.size();
    }
}
