package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.StreamingStep;
import io.github.unrman.decoder.value.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a LONG or LONG RAW to a file, and leaves its path in the column. */
public final class LongStep implements StreamingStep {
    private final LobColumn column;
    private final LobFiles files;
    private final Utf8Output text = new Utf8Output();
    private @Nullable LobOutput out;
    private @Nullable UnreadableLob fault;

    /** The column must have a sink. */
    public LongStep(LobColumn column) {
        this.column = column;
        files = new LobFiles(Objects.requireNonNull(column.sink()), column.column(), position());
    }

    @Override
    public int position() {
        return column.stored().position();
    }

    @Override
    public void write(Cells cells, Block part) {
        if (fault != null || part.size() == 0) {
            return;
        }
        if (out == null) {
            out = files.open(cells);
            if (column.isText()) {
                text.start(column.stored().charset(), out);
                out = text;
            }
        }
        try {
            out.write(part.data(), part.offset(), part.size());
        } catch (UnreadableLob e) {
            fault = e;
        }
    }

    @Override
    public void complete(Cells cells, int segment) {
        long whole = cells.column(position())[cells.rows()];
        if (Span.length(whole) > 0) {
            write(cells, new Block(cells.data(), Span.offset(whole), Span.length(whole), true));
        }
        try {
            if (fault != null) {
                throw fault;
            }
            if (out != null && column.isText()) {
                text.finish();
            }
            cells.set(position(), out == null ? Span.NULL : files.finish(cells));
        } catch (UnreadableLob e) {
            cells.setUnreadable(position(), String.valueOf(e.getMessage()), e.remedy());
        } finally {
            abandon();
        }
    }

    @Override
    public void abandon() {
        files.discard();
        out = null;
        fault = null;
    }
}
