package io.github.unrman.block.undo;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Array updates of one database whose column is known, because a row holds their values. They show where its array
 * updates name the column, which tells columns of one length apart in the others.
 */
public record ArraySamples(List<Sample> samples) {
    public static final ArraySamples NONE = new ArraySamples(List.of());

    private static final int LEAST_AGREEING = 4;

    /** A byte or u16 of a change that holds the first column's number, or else its offset in the first row. */
    public record Place(int field, int at, boolean wide, boolean isOffset) {}

    /** One update, with all the places that could name its column. */
    public record Sample(int rowCount, int column, Set<Place> places, int valuesField) {}

    /** A short field of numbers can pass for a value, but not in a field where no sample has its first values. */
    boolean hasValuesIn(int field) {
        return samples.stream().anyMatch(sample -> sample.valuesField() == field);
    }

    /** The places that follow the column from one sample to the next, in updates of this many rows too. */
    Set<Place> provedPlaces(int rowCount) {
        return samples.stream()
                .flatMap(sample -> sample.places().stream())
                .distinct()
                .filter(place -> isProved(place, rowCount))
                .collect(Collectors.toSet());
    }

    private boolean isProved(Place place, int rowCount) {
        List<Sample> agreeing = samples.stream()
                .filter(sample -> sample.places().contains(place))
                .toList();
        long columns = agreeing.stream()
                .map(Sample::column)
                .distinct()
                .filter(column -> mostAgree(place, sample -> sample.column() == column))
                .count();
        Set<Integer> rowCounts = agreeing.stream().map(Sample::rowCount).collect(Collectors.toSet());
        return agreeing.size() >= LEAST_AGREEING
                && columns > 1
                && mostAgree(place, sample -> true)
                && (rowCounts.size() > 1 || rowCounts.contains(rowCount));
    }

    /** Not all need to: an offset differs if the row's earlier columns have changed since. */
    private boolean mostAgree(Place place, Predicate<Sample> among) {
        List<Sample> chosen = samples.stream().filter(among).toList();
        return 3
                        * chosen.stream()
                                .filter(sample -> sample.places().contains(place))
                                .count()
                >= 2L * chosen.size();
    }
}
