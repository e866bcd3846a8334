package io.github.unrman.decoder.lob;

import io.github.unrman.block.Block;
import io.github.unrman.block.lob.Inode;
import io.github.unrman.block.lob.LobLocator;
import io.github.unrman.block.lob.UnreadableLob;
import io.github.unrman.decoder.row.Cells;
import io.github.unrman.decoder.row.LostRow;
import io.github.unrman.decoder.row.RowStep;
import io.github.unrman.decoder.schema.LobStorage;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.transaction.UndoCatalog;
import io.github.unrman.decoder.value.Faults;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.decoder.value.VectorImage;
import io.github.unrman.decoder.xml.BinaryXml;
import io.github.unrman.decoder.xml.Vocabulary;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Replaces the locator in one column of each row by the LOB's content, or by the path of its file. */
public final class LobStep implements RowStep {
    private static final LobStorage NO_STORAGE = new LobStorage(null, null, false, false, null);

    private final LobColumn column;
    private final int position;
    private final IntFunction<@Nullable LobStorage> storages;
    private final LobIndexes indexes;
    private final LobBlocks blocks;
    private final @Nullable LobFiles files;
    private final @Nullable BinaryXml xml;
    private final SecureFile secureFiles = new SecureFile();
    private final Utf8Output text = new Utf8Output();
    private @Nullable InflatingOutput inflating;
    private int segment = -1;
    private LobStorage storage = NO_STORAGE;

    /**
     * Makes a step for one thread.
     *
     * @param storages the column's storage, by the place in the scan of a row's segment
     * @param moment the SCN that the rows are of
     */
    public LobStep(
            LobColumn column,
            IntFunction<@Nullable LobStorage> storages,
            LobIndexes indexes,
            SegmentSource source,
            long moment,
            @Nullable UndoCatalog undo) {
        this.column = column;
        this.storages = storages;
        this.indexes = indexes;
        this.blocks = new LobBlocks(source, moment, undo);
        position = column.stored().position();
        files = column.sink() == null ? null : new LobFiles(column.sink(), column.column(), position);
        Vocabulary vocabulary = column.stored().xml();
        xml = vocabulary != null && column.isText() ? new BinaryXml(vocabulary, moment) : null;
    }

    @Override
    public void complete(Cells cells, int rowSegment) {
        long span = cells.column(position)[cells.rows()];
        if (Span.length(span) <= 0) {
            cells.set(position, Span.NULL);
            return;
        }
        if (rowSegment != segment) {
            segment = rowSegment;
            storage = Objects.requireNonNullElse(storages.apply(segment), NO_STORAGE);
        }
        blocks.startRow(cells.doubts(cells.rows()));
        try {
            long content = resolve(LobLocator.of(cells.data(), Span.offset(span), Span.length(span)), cells);
            cells.set(position, content);
            if (column.kind() == OracleType.Kind.VECTOR) {
                // A sparse vector grows when it is decoded, and must fill the batch accordingly.
                int elements = VectorImage.sizeOf(cells.data(), Span.offset(content), Span.length(content));
                cells.allocate(Math.max(0, elements - Span.length(content)));
            }
        } catch (UnreadableLob e) {
            if (blocks.doubts() != cells.doubts(cells.rows()) || (blocks.doubts() & Cells.NEWER) != 0) {
                // Pages of different moments need not add up, and redo may mend that.
                throw new LostRow("column " + column.column().name() + ": its LOB changed during the backup", true);
            }
            cells.setUnreadable(position, String.valueOf(e.getMessage()), e.remedy());
        } catch (LostRow e) {
            throw new LostRow("column " + column.column().name() + ": " + e.getMessage(), e.inFlux());
        }
        cells.doubt(blocks.doubts());
    }

    private long resolve(LobLocator locator, Cells cells) {
        Inode inode = inodeOf(locator);
        int start = cells.size();
        if (files != null) {
            try {
                copy(locator, inode, files.open(cells));
                return files.finish(cells);
            } finally {
                files.discard();
            }
        } else if (inode instanceof Inode.InRow inRow && !column.isText()) {
            return Span.of(inRow.content().offset(), inRow.content().size());
        } else {
            copy(
                    locator,
                    inode,
                    new CellOutput(cells, LobSink.takes(column.column().oracleType())));
        }
        return Span.of(start, cells.size() - start);
    }

    private @Nullable Inode inodeOf(LobLocator locator) {
        Block bytes = locator.bytes();
        if (locator.isLocator()) {
            return locator.inode();
        }
        // A length that the user declares does not prove that the column is stored as a LOB.
        if (column.isLongString() && storage.candidates() != null) {
            return new Inode.InRow(bytes);
        }
        throw new UnreadableLob(Faults.describe("is not a LOB locator", bytes.data(), bytes.offset(), bytes.size()));
    }

    private void copy(LobLocator locator, @Nullable Inode inode, LobOutput out) {
        if (xml != null) {
            text.start(OracleCharset.AL32UTF8, out);
            try {
                xml.start(text::write);
                copyStored(locator, inode, xml::write);
                xml.finish();
            } catch (Refusal e) {
                throw e.about("column " + column.column().name());
            }
            text.finish();
        } else if (column.isText()) {
            text.start(charsetOf(locator), out);
            copyStored(locator, inode, text);
            text.finish();
        } else {
            copyStored(locator, inode, out);
        }
    }

    private void copyStored(LobLocator locator, @Nullable Inode inode, LobOutput out) {
        if (inode instanceof Inode.InRow inRow) {
            out.write(
                    inRow.content().data(),
                    inRow.content().offset(),
                    inRow.content().size());
            return;
        }
        LobPlace place = new LobPlace(blocks, storage, indexes);
        if (inode instanceof Inode.Compressed compressed) {
            inflating = inflating == null ? new InflatingOutput() : inflating;
            inflating.start(compressed.length(), out);
            copyStored(locator, compressed.stored(), inflating);
            inflating.finish();
        } else if (inode instanceof Inode.HeaderBlock header) {
            secureFiles.copy(place, locator.id(), header, out);
        } else if (inode instanceof Inode.Chunks chunks) {
            BasicFile.copy(blocks, place, locator.id(), chunks, out);
        } else if (inode instanceof Inode.Extents extents) {
            secureFiles.copy(place, locator.id(), extents, out);
        } else {
            BasicFile.copyThroughIndex(blocks, place, locator.id(), out);
        }
    }

    private OracleCharset charsetOf(LobLocator locator) {
        if (column.kind() != OracleType.Kind.NCLOB && !(locator.isLocator() && locator.isUtf16())) {
            return column.stored().charset();
        }
        return locator.isLittleEndian() || storage.littleEndianText()
                ? OracleCharset.AL16UTF16LE
                : OracleCharset.AL16UTF16;
    }
}
