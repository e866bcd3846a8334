package io.github.unrman.block.undo;

import io.github.unrman.block.Block;
import io.github.unrman.block.Expect;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.PieceContent;
import io.github.unrman.block.undo.ArraySamples.Place;
import io.github.unrman.block.undo.ArraySamples.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An array update (11.19): the same run of columns in several rows of a block, each value keeping its length. Only
 * printed dumps of it are known, so its parts are searched for, and it is read only if all that fits gives one result.
 */
public final class ArrayUpdate {
    /** The operation in each row's head, which is otherwise that of a plain update. */
    static final int ROW_OPERATION = 21;

    private static final int COMMON_HEADER_SIZE = 16;
    private static final int HEAD_SIZE = 26;
    /** The published record sizes allow three, five or seven fields, and each row may repeat all but the first. */
    private static final int MAX_FIELDS_PER_ROW = 6;

    private record Span(int field, int start, int end) {
        boolean overlaps(int otherField, int from, int to) {
            return field == otherField && from < end && start < to;
        }
    }

    /** One way to read it: the first column, and where each row's values lie. */
    private record Reading(int column, List<Span> runs) {}

    private final List<Block> fields = new ArrayList<>();
    private final List<Span> heads = new ArrayList<>();

    ArrayUpdate(RowChange change) {
        fields.add(change.field());
        fields.addAll(change.values());
        for (int i = 0; i < fields.size(); i++) {
            Block field = fields.get(i);
            for (int at = 0; at + HEAD_SIZE <= field.size(); at += 4) {
                RowChange head = new RowChange(field.slice(at, HEAD_SIZE), List.of());
                if (head.rdba() == change.rdba() && head.isRowOfArray()) {
                    heads.add(new Span(i, at, at + HEAD_SIZE));
                }
            }
        }
        Expect.that(
                !heads.isEmpty()
                        && heads.size() <= 255
                        && !placesOf(heads.size(), false, List.of()).isEmpty(),
                "an array update is not in a known form, by its count of rows",
                heads.size());
    }

    public int rowCount() {
        return heads.size();
    }

    /** One row's head, as a plain update with no values. */
    RowChange row(int index) {
        Block head = bytes(heads.get(index)).copy();
        head.buffer().put(RowChange.OPERATION, (byte) RowChange.UPDATE);
        return new RowChange(head, List.of());
    }

    /**
     * The pieces after it, by slot.
     *
     * @param pieces those before it, by slot
     * @param inverse of redo, its undo. That holds the present values, which proves the column
     * @param samples asked only if it still fits several columns
     */
    public Map<Integer, PieceContent> apply(
            IntFunction<PieceContent> pieces, @Nullable RowChange inverse, Supplier<ArraySamples> samples) {
        List<PieceContent> before = piecesOf(pieces);
        Stream<Reading> readings = readings(before).stream();
        if (inverse != null && inverse.isArrayUpdate()) {
            ArrayUpdate undo = inverse.arrayUpdate();
            List<PieceContent> present = undo.piecesOf(pieces);
            Expect.that(undo.rowCount() == rowCount(), "an array update's undo is of other rows", undo.rowCount());
            List<Integer> proved = undo.readings(present).stream()
                    .filter(reading -> sameValues(undo.after(present, reading), present))
                    .map(Reading::column)
                    .toList();
            readings = readings.filter(reading -> proved.contains(reading.column()));
        }
        List<Reading> fitting = readings.toList();
        if (fitting.isEmpty()) {
            throw new MalformedBlock("an array update is not in a known form, as no values fit its rows");
        }
        if (!agree(fitting, before)) {
            Set<Place> proved = samples.get().provedPlaces(rowCount());
            fitting = fitting.stream()
                    .filter(reading ->
                            samples.get().hasValuesIn(reading.runs().get(0).field()))
                    .filter(reading -> !Collections.disjoint(proved, placesOf(reading, before)))
                    .toList();
        }
        if (fitting.isEmpty() || !agree(fitting, before)) {
            throw new MalformedBlock("an array update fits several columns of the same length");
        }
        List<PieceContent> result = after(before, fitting.get(0));
        Map<Integer, PieceContent> bySlot = new HashMap<>();
        for (int i = 0; i < rowCount(); i++) {
            Expect.that(bySlot.put(row(i).slot(0), result.get(i)) == null, "an array update has a row twice", i);
        }
        return bySlot;
    }

    /** What it teaches if these pieces, of any moment, hold its values in exactly one place; else null. */
    public @Nullable Sample sample(IntFunction<PieceContent> pieces) {
        List<PieceContent> held = piecesOf(pieces);
        List<Reading> equal = readings(held).stream()
                .filter(reading -> bytes(reading.runs().get(0)).size() > 2 * width())
                .filter(reading -> sameValues(after(held, reading), held))
                .toList();
        return equal.size() == 1
                ? new Sample(
                        rowCount(),
                        equal.get(0).column(),
                        placesOf(equal.get(0), held),
                        equal.get(0).runs().get(0).field())
                : null;
    }

    private boolean agree(List<Reading> readings, List<PieceContent> pieces) {
        List<PieceContent> first = after(pieces, readings.get(0));
        return readings.stream().allMatch(reading -> sameValues(after(pieces, reading), first));
    }

    private Set<Place> placesOf(Reading reading, List<PieceContent> pieces) {
        int offset = storedSize(pieces.get(0).columns().subList(0, reading.column()));
        Set<Place> places = placesOf(reading.column(), false, reading.runs());
        places.addAll(placesOf(offset, true, reading.runs()));
        return places;
    }

    private List<PieceContent> piecesOf(IntFunction<PieceContent> pieces) {
        List<PieceContent> found = new ArrayList<>();
        for (int i = 0; i < rowCount(); i++) {
            RowChange row = row(i);
            PieceContent piece = pieces.apply(row.slot(0));
            Expect.that(
                    row.isShapeOf(piece) && row.columnCount() == width() && row.table() == row(0).table(),
                    "an array update does not fit the row in its slot",
                    row.slot(0));
            found.add(piece);
        }
        return found;
    }

    /** How many columns it sets in each row. */
    private int width() {
        return row(0).columnCount();
    }

    private List<Reading> readings(List<PieceContent> pieces) {
        List<Reading> readings = new ArrayList<>();
        int lastColumn =
                pieces.stream().mapToInt(piece -> piece.columns().size()).min().orElseThrow() - width();
        for (int column = 0; column <= lastColumn; column++) {
            int first = column;
            int[] sizes = pieces.stream()
                    .mapToInt(piece -> storedSize(piece.columns().subList(first, first + width())))
                    .toArray();
            placements(sizes)
                    .map(runs -> new Reading(first, runs))
                    .filter(reading -> fits(reading, pieces) && !leavesValues(reading.runs()))
                    .filter(reading -> !placesOf(reading, pieces).isEmpty())
                    .forEach(readings::add);
        }
        return readings;
    }

    /** Runs of these sizes that end their fields: together in one, or each in its own. */
    private Stream<List<Span>> placements(int[] sizes) {
        return IntStream.range(0, fields.size())
                .boxed()
                .flatMap(field -> Stream.concat(
                        Stream.of(together(field, sizes, false), together(field, sizes, true)),
                        IntStream.rangeClosed(1, MAX_FIELDS_PER_ROW).mapToObj(step -> apart(field, step, sizes))))
                .filter(runs -> !runs.isEmpty())
                .distinct();
    }

    private List<Span> together(int field, int[] sizes, boolean padded) {
        Span[] runs = new Span[sizes.length];
        int start = fields.get(field).size();
        for (int i = sizes.length - 1; i >= 0 && start >= 0; i--) {
            start -= padded && i < sizes.length - 1 ? Fields.padded(sizes[i]) : sizes[i];
            runs[i] = new Span(field, start, start + sizes[i]);
        }
        return start >= 0 && start % 4 == 0 ? List.of(runs) : List.of();
    }

    private List<Span> apart(int first, int step, int[] sizes) {
        List<Span> runs = new ArrayList<>();
        for (int i = 0, field = first; i < sizes.length; i++, field += step) {
            List<Span> run = field < fields.size() ? together(field, new int[] {sizes[i]}, false) : List.of();
            if (run.isEmpty()) {
                return run;
            }
            runs.addAll(run);
        }
        return runs;
    }

    private boolean fits(Reading reading, List<PieceContent> pieces) {
        for (int i = 0; i < rowCount(); i++) {
            Span run = reading.runs().get(i);
            List<@Nullable Block> values = valuesIn(bytes(run));
            List<@Nullable Block> stored =
                    pieces.get(i).columns().subList(reading.column(), reading.column() + width());
            if (isKnown(run.field(), run.start(), run.end(), List.of())
                    || !values.stream()
                            .map(ArrayUpdate::length)
                            .toList()
                            .equals(stored.stream().map(ArrayUpdate::length).toList())) {
                return false;
            }
        }
        return true;
    }

    /** Whether another field holds a row's values too. One of up to four bytes is more likely a number. */
    private boolean leavesValues(List<Span> runs) {
        return IntStream.range(0, fields.size())
                .anyMatch(i -> fields.get(i).size() > Math.max(4, 2 * rowCount())
                        && !isKnown(i, 0, fields.get(i).size(), runs)
                        && !valuesIn(fields.get(i)).isEmpty());
    }

    /** The bytes and u16s of unknown meaning that hold this number. */
    private Set<Place> placesOf(int number, boolean isOffset, List<Span> runs) {
        Set<Place> places = new HashSet<>();
        for (int i = 0; i < fields.size(); i++) {
            Block field = fields.get(i);
            for (int at = 0; at < field.size(); at++) {
                boolean wide = at % 2 == 0 && at + 1 < field.size() && field.u16(at) == number;
                if (wide && !isKnown(i, at, at + 1, runs)) {
                    places.add(new Place(i, at, true, isOffset));
                }
                if (field.u8(at) == number && !isKnown(i, at, at + 1, runs)) {
                    places.add(new Place(i, at, false, isOffset));
                }
            }
        }
        return places;
    }

    private boolean isKnown(int field, int from, int to, List<Span> runs) {
        return (field == 0 && from < COMMON_HEADER_SIZE)
                || Stream.concat(heads.stream(), runs.stream()).anyMatch(span -> span.overlaps(field, from, to));
    }

    private List<PieceContent> after(List<PieceContent> pieces, Reading reading) {
        List<PieceContent> after = new ArrayList<>();
        for (int i = 0; i < rowCount(); i++) {
            List<@Nullable Block> columns = new ArrayList<>(pieces.get(i).columns());
            List<@Nullable Block> values = valuesIn(bytes(reading.runs().get(i)));
            for (int v = 0; v < values.size(); v++) {
                columns.set(reading.column() + v, values.get(v));
            }
            after.add(pieces.get(i).with(row(i).lock(), columns));
        }
        return after;
    }

    /** Empty unless the bytes are exactly one row's values. */
    private List<@Nullable Block> valuesIn(Block bytes) {
        try {
            List<@Nullable Block> values = PieceContent.readColumns(bytes, 0, width());
            return storedSize(values) == bytes.size() ? values : List.of();
        } catch (MalformedBlock e) {
            return List.of();
        }
    }

    private Block bytes(Span span) {
        return fields.get(span.field()).slice(span.start(), span.end() - span.start());
    }

    private static int length(@Nullable Block value) {
        return value == null ? -1 : value.size();
    }

    private static int storedSize(List<@Nullable Block> values) {
        return values.stream()
                .mapToInt(value -> value == null ? 1 : value.size() + (value.size() > 250 ? 3 : 1))
                .sum();
    }

    private static boolean sameValues(List<PieceContent> some, List<PieceContent> others) {
        return Arrays.deepEquals(valuesOf(some), valuesOf(others));
    }

    private static Object[] valuesOf(List<PieceContent> pieces) {
        return pieces.stream()
                .flatMap(piece -> piece.columns().stream())
                .map(value -> value == null ? new byte[0] : value.copy().data())
                .toArray();
    }
}
