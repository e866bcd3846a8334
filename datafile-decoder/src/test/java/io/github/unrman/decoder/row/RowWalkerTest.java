package io.github.unrman.decoder.row;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.unrman.block.Block;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.DataHeader;
import io.github.unrman.block.data.PieceCheck;
import io.github.unrman.block.data.RowPiece;
import io.github.unrman.decoder.value.Span;
import io.github.unrman.model.RowId;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RowWalkerTest {
    private static final int RDBA = 0x0100_0080;

    private final List<String> written = new ArrayList<>();
    private final List<String> found = new ArrayList<>();

    @Test
    void findsTheCellsOfRaggedRows() {
        for (int seed = 0; seed < 60; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int width = 1 + random.nextInt(seed % 2 == 0 ? 12 : 120);
            BitSet wanted = new BitSet();
            random.ints(width, 0, width).forEach(wanted::set);
            RowWalker walker = walker(width, wanted);
            for (int block = 0; block < 8; block++) {
                walk(walker, block(width, wanted, seed % 3 == 0 && block > 4, random));
            }
            walker.flush();
            assertEquals(written, found, "seed " + seed);
            written.clear();
            found.clear();
        }
    }

    @Test
    void looksAheadToWhereRowsEndAndKeepsNothingOfABlockThatIsNotWalked() {
        int measuredRows = 0;
        for (int seed = 0; seed < 60; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int width = 1 + random.nextInt(40);
            BitSet wanted = new BitSet();
            random.ints(width, 0, width).forEach(wanted::set);
            RowWalker walker = walker(width, wanted);
            for (int block = 0; block < 12; block++) {
                int before = written.size();
                Pieces pieces = block(width, wanted, seed % 3 == 0 && block > 8, random);
                PieceCheck.Measured measured = walker.lookAhead(pieces);
                for (int slot = 0; slot < measured.slots(); slot++) {
                    int piece = pieces.offset(0, slot);
                    if (piece != DataHeader.FREE && pieces.bytes().u8(piece) == RowPiece.WHOLE_ROW) {
                        assertEquals(RowPiece.end(pieces.bytes(), piece), measured.ends()[slot]);
                        measuredRows++;
                    }
                }
                if (random.nextBoolean()) {
                    walk(walker, pieces);
                } else {
                    written.subList(before, written.size()).clear();
                    if (random.nextBoolean()) {
                        walk(walker, block(width, wanted, false, random));
                    }
                }
            }
            walker.flush();
            assertEquals(written, found, "seed " + seed);
            written.clear();
            found.clear();
        }
        assertTrue(measuredRows > 10_000, "only " + measuredRows);
    }

    @Test
    void refusesARowThatRunsPastItsBlock() {
        byte[] rows = HexFormat.of().parseHex("2c00010141".repeat(19) + "2c00010241");
        int[] slots = new int[20];
        Arrays.setAll(slots, slot -> 5 * slot);
        RowWalker walker = walker(1, BitSet.valueOf(new long[] {1}));
        assertThrows(MalformedBlock.class, () -> walk(walker, new Pieces(Block.of(rows, true), new int[][] {slots})));
    }

    private Pieces block(int width, BitSet wanted, boolean longValues, SplittableRandom random) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int[] slots = new int[random.nextInt(1500 / width + 30)];
        int nullPercent = random.nextInt(101);
        for (int slot = 0; slot < slots.length; slot++) {
            int fate = random.nextInt(20);
            slots[slot] = fate == 0 ? DataHeader.FREE : out.size();
            int stored = random.nextInt(width + 1);
            out.writeBytes(
                    new byte[] {(byte) (RowPiece.WHOLE_ROW | (fate == 1 ? RowPiece.DELETED : 0)), 0, (byte) stored});
            StringBuilder row = new StringBuilder().append(RowId.address(RDBA, slot));
            for (int position = 0; position < width; position++) {
                boolean absent = position >= stored || random.nextInt(100) < nullPercent;
                byte[] value =
                        new byte[absent ? 0 : longValues && random.nextInt(50) == 0 ? 300 : 1 + random.nextInt(9)];
                random.nextBytes(value);
                if (value.length > RowPiece.MAX_SHORT_LENGTH) {
                    out.write(RowPiece.LONG_LENGTH);
                    out.write(value.length >> 8);
                }
                if (position < stored) {
                    out.write(absent ? RowPiece.NULL : value.length);
                }
                out.writeBytes(value);
                row.append(wanted.get(position) ? "," + HexFormat.of().formatHex(value) : "");
            }
            if (fate > 1) {
                written.add(row.toString());
            }
        }
        return new Pieces(Block.of(out.toByteArray(), true), new int[][] {slots});
    }

    private static void walk(RowWalker walker, Pieces pieces) {
        walker.walk(new RowOrigin(SettledBlock.exact(pieces), RDBA, 0, 1, (next, linksBack) -> {
            throw new AssertionError("no row is chained");
        }));
    }

    private RowWalker walker(int width, BitSet wanted) {
        return new RowWalker(new RowShape(0, 0, width, wanted), List.of(), new RowSink() {
            @Override
            public void rows(Cells cells) {
                for (int row = 0; row < cells.rows(); row++) {
                    StringBuilder text = new StringBuilder().append(cells.addresses()[row]);
                    for (int position : wanted.stream().toArray()) {
                        long span = cells.column(position)[row];
                        int from = Span.offset(span);
                        text.append(',');
                        if (span != Span.NULL) {
                            text.append(HexFormat.of().formatHex(cells.data(), from, from + Span.length(span)));
                        }
                    }
                    found.add(text.toString());
                }
            }

            @Override
            public void lost(String rowId, LostRow cause) {
                throw cause;
            }
        });
    }
}
