package io.github.unrman.internal.sync;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Lists of a few numbers each, as a table's properties hold them: {@code 7:100 8:120}. */
final class NumberLists {
    private NumberLists() {}

    static String text(Stream<long[]> lists) {
        return lists.map(list -> LongStream.of(list).mapToObj(Long::toString).collect(Collectors.joining(":")))
                .collect(Collectors.joining(" "));
    }

    static List<long[]> parse(String text) {
        return Stream.of(text.split(" "))
                .filter(list -> !list.isEmpty())
                .map(list ->
                        Stream.of(list.split(":")).mapToLong(Long::parseLong).toArray())
                .toList();
    }
}
