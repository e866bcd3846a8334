package io.github.unrman.block.undo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Block;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.testdata.block.BlockFormat;
import io.github.unrman.testdata.block.RowFormat;
import io.github.unrman.testdata.history.change.ArrayLayout;
import io.github.unrman.testdata.history.change.Dialect;
import io.github.unrman.testdata.history.change.FieldList;
import io.github.unrman.testdata.history.change.Kdo;
import io.github.unrman.testdata.history.change.Piece;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowChangeTest {
    private static final RowFormat ROWS =
            new RowFormat(new BlockFormat(8192, ByteOrder.LITTLE_ENDIAN, false), 0, false, false);
    private static final Set<ArrayLayout> LAYOUTS =
            LongStream.range(0, 60_000).mapToObj(ArrayLayout::any).collect(Collectors.toSet());

    private static Kdo kdo(ArrayLayout layout, boolean undo) {
        return new Kdo(new Dialect(ROWS, true, layout, false, false, false), 0x01000083, 0x01000082, 0, 2, 2, undo);
    }

    /** A row of these values, with "-" for NULL. */
    private static Piece piece(String row) {
        byte[][] cells = Arrays.stream(row.split(" "))
                .map(value -> value.equals("-") ? null : value.getBytes(StandardCharsets.US_ASCII))
                .toArray(byte[][]::new);
        return new Piece(0x2C, 0, 0, 0, 0, cells);
    }

    private static PieceContent content(String row) {
        List<Block> columns = Arrays.stream(piece(row).cells())
                .map(cell -> cell == null ? null : Block.of(cell, false))
                .toList();
        return new PieceContent(0x2C, 0, 0, 0, 0, columns);
    }

    private static String text(PieceContent piece) {
        return piece.columns().stream()
                .map(value -> value == null ? "-" : value.text(0, value.size()))
                .collect(Collectors.joining(" "));
    }

    private static RowChange change(List<byte[]> fields) {
        List<Block> blocks =
                fields.stream().map(field -> Block.of(field, false)).toList();
        return new RowChange(blocks.get(0), blocks.subList(1, blocks.size()));
    }

    private static List<byte[]> array(ArrayLayout layout, int column, String... rows) {
        List<ArrayLayout.Row> changed = IntStream.range(0, rows.length)
                .mapToObj(slot -> new ArrayLayout.Row(slot, piece(rows[slot])))
                .toList();
        return layout.write(kdo(layout, false), changed, column, 1);
    }

    private static List<String> applied(List<byte[]> fields, RowChange inverse, String... rows) {
        return change(fields)
                .arrayUpdate()
                .apply(slot -> content(rows[slot]), inverse, () -> ArraySamples.NONE)
                .values()
                .stream()
                .map(RowChangeTest::text)
                .toList();
    }

    @Test
    void anUpdateCutsItsPieceAndItsUndoBringsTheColumnsBack() {
        String longer = "a - - z";
        ArrayLayout any = ArrayLayout.any(0);
        List<byte[]> redo = kdo(any, false).update(0, piece(longer), piece("a"), List.of(3), false);
        List<byte[]> undo = kdo(any, true).update(0, piece("a"), piece(longer), List.of(3), false);
        assertThat(undo).as("its header, its column numbers and one value").hasSize(3);
        assertThat(text(change(redo).updated(content(longer)))).isEqualTo("a");
        assertThat(text(change(undo).updated(content("a")))).isEqualTo(longer);

        List<byte[]> unfill = kdo(any, true).update(0, piece(longer), piece("a"), List.of(3), false);
        assertThat(text(change(unfill).updated(content(longer)))).isEqualTo("a");
    }

    @Test
    void everyLayoutOfAnArrayUpdateHasThePublishedSizeAndIsRead() {
        assertThat(LAYOUTS).hasSize(4 * (2 + 24 + 360));
        for (ArrayLayout layout : LAYOUTS) {
            List<byte[]> record = new ArrayList<>(List.of(new byte[24], new byte[16]));
            record.addAll(array(layout, 1, "id first"));
            assertThat(FieldList.size(record)).as("%s", layout).isEqualTo(124);
            assertThat(applied(array(layout, 1, "id first"), null, "id other")).containsExactly("id first");
            assertThat(applied(
                            array(layout, 1, "id one xxxxxx", "no - yyyyyy", "it three zzzzzz"),
                            null,
                            "id two xxxxxx",
                            "no - yyyyyy",
                            "it seven zzzzzz"))
                    .containsExactly("id one xxxxxx", "no - yyyyyy", "it three zzzzzz");
        }
    }

    @Test
    void columnsOfOneLengthTieUnlessUndoHoldsTheOldValue() {
        for (ArrayLayout layout : LAYOUTS) {
            List<byte[]> redo = array(layout, 1, "left anew");
            assertThatThrownBy(() -> applied(redo, null, "left past")).hasMessageContaining("several columns");
            assertThat(applied(redo, change(array(layout, 1, "left past")), "left past"))
                    .containsExactly("left anew");
        }
    }

    @Test
    void orOtherUpdatesShowWhereTheColumnIsNamed() {
        String row = "left past third";
        for (ArrayLayout layout : LAYOUTS) {
            List<ArraySamples.Sample> samples = Stream.of(1, 2, 1, 2)
                    .map(column ->
                            change(array(layout, column, row)).arrayUpdate().sample(slot -> content(row)))
                    .toList();
            for (int column = 0; column < 2; column++) {
                String after = column == 0 ? "anew past third" : "left anew third";
                ArrayUpdate update = change(array(layout, column, after)).arrayUpdate();
                assertThat(text(update.apply(slot -> content(row), null, () -> new ArraySamples(samples))
                                .get(0)))
                        .isEqualTo(after);
            }
            ArraySamples ofOneColumn = new ArraySamples(Collections.nCopies(9, samples.get(0)));
            ArrayUpdate tied = change(array(layout, 1, "left anew third")).arrayUpdate();
            assertThatThrownBy(() -> tied.apply(slot -> content(row), null, () -> ofOneColumn))
                    .hasMessageContaining("several columns");
        }
    }

    @Test
    void anArrayUpdateWhoseValuesAreInAnotherFormIsRefused() {
        ArrayLayout layout = new ArrayLayout(List.of(ArrayLayout.Part.HEAD, ArrayLayout.Part.VALUES), true, false);
        List<byte[]> fields = array(layout, 1, "id first");
        fields.set(2, HexFormat.of().parseHex("05006669727374"));
        assertThatThrownBy(() -> applied(fields, null, "id other")).hasMessageContaining("not in a known form");
    }

    @Test
    void aMultiRowInsertSkipsEachRowsScn() {
        for (String scn : List.of("3b9a22000000", "3b9a220000800000")) {
            byte[] row = HexFormat.of().parseHex("2c0102" + scn + "026964" + "0178");
            Block header = Block.of(new byte[24], false);
            header.buffer().put(10, (byte) (0x40 | RowChange.INSERT_MANY)).put(18, (byte) 1);
            RowChange insert = change(List.of(header.data(), new byte[] {(byte) row.length, 0}, row));
            assertThat(insert.pieces()).extracting(RowChangeTest::text).containsExactly("id x");
        }
    }
}
