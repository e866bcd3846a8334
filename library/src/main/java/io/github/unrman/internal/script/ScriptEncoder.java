package io.github.unrman.internal.script;

import io.github.unrman.internal.output.OutputFormat;
import io.github.unrman.model.batch.ColumnBatch;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** Gathers the text that each row gives. */
final class ScriptEncoder implements OutputFormat.Encoder<byte[]> {
    interface RowText {
        String of(ColumnBatch batch, int row);
    }

    private final RowText rows;
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    ScriptEncoder(RowText rows) {
        this.rows = rows;
    }

    @Override
    public void add(ColumnBatch batch) {
        for (int row = 0; row < batch.rowCount(); row++) {
            text.writeBytes(rows.of(batch, row).getBytes(StandardCharsets.UTF_8));
        }
    }

    @Override
    public long size() {
        return text.size();
    }

    @Override
    public byte[] finish() {
        byte[] part = text.toByteArray();
        text.reset();
        return part;
    }
}
