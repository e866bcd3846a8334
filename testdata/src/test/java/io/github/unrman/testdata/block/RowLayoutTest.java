package io.github.unrman.testdata.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class RowLayoutTest {
    @Test
    void aWideRowIsCutAsRealRedoShowsIt() {
        byte[][] cells = new byte[346][];
        Arrays.fill(cells, new byte[] {1});

        assertThat(RowPiece.whole(cells).cut(8000))
                .extracting(RowPiece::flags, piece -> piece.cells().length)
                .containsExactly(tuple(0x28, 91), tuple(0x04, 255));
    }

    @Test
    void piecesFitAndJoinToTheRow() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 300; round++) {
            byte[][] cells = new byte[1 + random.nextInt(600)][];
            for (int i = 0; i < cells.length; i += 1 + random.nextInt(2)) {
                cells[i] = new byte[1 + random.nextInt(random.nextInt(20) == 0 ? 900 : 5)];
                random.nextBytes(cells[i]);
            }
            int most = 2 + random.nextInt(random.nextBoolean() ? 300 : 3000);
            RowPiece row = RowPiece.whole(cells);

            List<String> joined = new ArrayList<>();
            boolean continues = false;
            for (RowPiece piece : row.cut(most)) {
                assertThat(piece.fits(most)).isTrue();
                assertThat((piece.flags() & RowPiece.FROM_PREVIOUS) != 0).isEqualTo(continues);
                List<String> own = hex(piece.cells());
                if (continues) {
                    own.set(0, joined.remove(joined.size() - 1) + own.get(0));
                }
                joined.addAll(own);
                continues = (piece.flags() & RowPiece.INTO_NEXT) != 0;
            }
            assertThat(joined).isEqualTo(hex(row.cells()));
        }
    }

    /** A published 11g block: 719 rows of one equal value. */
    @Test
    void aSymbolAndItsRowsEqualThoseOfARealCompressedBlock() {
        byte[][] row = {("a".repeat(26) + "1000000").getBytes(StandardCharsets.US_ASCII)};
        List<byte[][]> rows = Collections.nCopies(719, row);
        SymbolTable table = new SymbolTable(rows);

        assertThat(hex(rows.stream().map(cells -> table.encodeRow(cells, true)).toArray(byte[][]::new)))
                .containsOnly("010100");
        assertThat(hex(table.encodeSymbols().toArray(byte[][]::new)))
                .containsExactly("02cfe9" + "61".repeat(26) + "31303030303030");
    }

    private static List<String> hex(byte[][] cells) {
        return Arrays.stream(cells)
                .map(cell -> cell == null ? "NULL" : HexFormat.of().formatHex(cell))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
