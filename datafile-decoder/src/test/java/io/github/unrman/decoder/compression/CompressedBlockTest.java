package io.github.unrman.decoder.compression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.undo.RowChange;
import io.github.unrman.decoder.row.Pieces;
import io.github.unrman.testdata.Corpus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Published fragments of compressed blocks, each completed to the smallest block that could hold it. */
class CompressedBlockTest {
    private static final int BASE = 44;

    /** The lines of bytes in the file of fragments, in order. */
    private static String fragment(int index) throws IOException {
        return Files.readAllLines(Corpus.path("format/hexdumps/fragments-compression.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList()
                .get(index)
                .replace(" ", "");
    }

    private static DataHeader block(int multiColumnSymbols, int fcls, List<String> symbols, List<String> rows) {
        ByteBuffer block = ByteBuffer.allocate(16384).order(ByteOrder.LITTLE_ENDIAN);
        int count = symbols.size() + rows.size();
        int directory = BASE + 22 + 2 * fcls;
        block.putShort(BASE + 16, (short) multiColumnSymbols).put(BASE + 19, (byte) fcls);
        block.put(BASE, (byte) 0x40).put(BASE + 1, (byte) 2).putShort(BASE + 2, (short) count);
        block.putShort(directory + 2, (short) symbols.size()).putShort(directory + 4, (short) symbols.size());
        block.putShort(directory + 6, (short) rows.size());
        int end = block.capacity() - 4;
        for (int i = 0; i < count; i++) {
            byte[] item = HexFormat.of().parseHex(i < symbols.size() ? symbols.get(i) : rows.get(i - symbols.size()));
            end -= item.length;
            block.put(end, item).putShort(directory + 8 + 2 * i, (short) (end - BASE));
        }
        block.putShort(BASE + 6, (short) (30 + 2 * fcls + 2 * count)).putShort(BASE + 8, (short) (end - BASE));
        return DataHeader.read(Block.of(block.array(), false));
    }

    private static List<String> lastRow(DataHeader header) {
        Pieces pieces = CompressedBlock.read(header).expand();
        return PieceContent.read(pieces.bytes(), pieces.offset(0, pieces.slots(0).length - 1)).columns().stream()
                .map(value -> value == null
                        ? null
                        : new String(value.data(), value.offset(), value.size(), StandardCharsets.ISO_8859_1))
                .toList();
    }

    @Test
    void theOlderRowFormOf11g() throws IOException {
        String end = fragment(0);
        String row = end.substring(6, 16);
        String symbol = end.substring(16, end.length() - 8);
        assertThat(lastRow(block(0, 2, List.of(symbol), Collections.nCopies(0x2cf, row))))
                .containsExactly("a".repeat(26) + "1000000");
        assertThatThrownBy(() -> lastRow(block(0, 2, List.of(symbol), Collections.nCopies(0x2d0, row))))
                .hasMessageContaining("more often than it says");
    }

    @Test
    void aSymbolMadeOfAnotherAndALiteral() throws IOException {
        // The published symbol 0 is cut short and names symbols that were not published: NULLs stand for those.
        String first = fragment(2).replace("37cb", "ffcb").replaceAll("36$", "ff".repeat(16));
        List<String> row =
                lastRow(block(2, 4, List.of(first, fragment(1)), List.of("2c00011800", "2c00011901", "2c00011901")));
        assertThat(row)
                .hasSize(25)
                .startsWith(null, null, "VALID", null, "\u00c2\u00038", null, null, "N")
                .endsWith("N");
    }

    @Test
    void theNewerRowFormOf12c() throws IOException {
        String row = fragment(4) + "20".repeat(995) + "00".repeat(3) + "ff";
        assertThat(lastRow(block(0, 0, List.of(fragment(3)), List.of(row, row))))
                .containsExactly("\u00c1\u0002", "1" + " ".repeat(998), "THE REST", "THE REST", "THE REST");
    }

    /** A row change to table 1 of a block with one symbol of two columns. */
    private static RowChange plain(int operation, int tableAt, String... values) {
        Block field = Block.of(new byte[49], false);
        List<Block> fields = Stream.of(values)
                .map(value -> Block.of(HexFormat.of().parseHex(value), false))
                .toList();
        field.buffer().put(10, (byte) operation).put(18, (byte) 2).put(tableAt, (byte) 1);
        field.buffer().put(16, (byte) 0x2C).putShort(40, (short) fields.get(0).size());
        return CompressedBlock.read(block(1, 0, List.of("000102c961c962"), List.of("2c000100")))
                .plain(new RowChange(field, fields));
    }

    @Test
    void aRowInUndoIsExpandedByItsBlocksSymbolsAndMustFillItsField() {
        assertThat(plain(RowChange.INSERT, 44, "2c000200c963").piece().columns())
                .extracting(value -> value.text(0, value.size()))
                .containsExactly("a", "b", "c");
        assertThatThrownBy(() -> plain(RowChange.INSERT, 44, "2c000200c96364")).hasMessageContaining("fill its field");
    }

    @Test
    void anUpdateByColumnNumbersIsRefusedWhereSymbolsSpanColumns() {
        assertThatThrownBy(() -> plain(RowChange.UPDATE, 19, "0100", "63"))
                .hasMessageContaining("11.5 on compressed rows is not understood");
    }

    @Test
    void aSymbolThatContainsItselfIsMalformed() {
        assertThatThrownBy(() -> lastRow(block(1, 0, List.of("00020200ff"), List.of("2c000100"))))
                .hasMessageContaining("contains itself");
    }
}
