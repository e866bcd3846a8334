package io.github.unrman;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.TypedTable;
import io.github.unrman.testdata.database.UserTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Types of every form within each other, and seeded rows of them. */
final class ObjectShop {
    static final String COLUMNS =
            "ID NUMBER(9), HOME APP.ADDRESS_T, TAGS APP.TAGS_T, LINES APP.LINES_T, NOTES APP.NOTES_T,"
                    + " VISITS APP.VISITS_T, GRID APP.GRID_T";

    private ObjectShop() {}

    static UserTypes types(Database database) {
        return new UserTypes(database.root())
                .object("APP.GEO_T", "LAT NUMBER(9), LON NUMBER(9)")
                .varray("APP.TAGS_T", "VARCHAR2(20)")
                .nestedTable("APP.NOTES_T", "VARCHAR2(200)")
                .object("APP.ADDRESS_T", "STREET VARCHAR2(80), GEO APP.GEO_T, PHONES APP.TAGS_T, MEMOS APP.NOTES_T")
                .object("APP.LINE_T", "ITEM NVARCHAR2(20), GEO APP.GEO_T, TAGS APP.TAGS_T")
                .largeVarray("APP.LINES_T", "APP.LINE_T")
                .nestedTable("APP.VISITS_T", "APP.ADDRESS_T")
                .varray("APP.GRID_T", "APP.TAGS_T");
    }

    static List<Object> values(Object... values) {
        return Arrays.asList(values);
    }

    /** A nested table's elements are in the order in which they come out. */
    static Object[] row(long seed, long id) {
        SplittableRandom random = new SplittableRandom(seed * 100_003 + id);
        return new Object[] {
            id,
            maybe(random, () -> address(random, maybe(random, () -> text(random)))),
            tags(random),
            list(
                    random,
                    id % 40 == 7 ? 900 : 4,
                    i -> maybe(random, () -> values(maybe(random, () -> text(random)), geo(random), tags(random)))),
            notes(random),
            list(random, 3, i -> address(random, "street " + i)),
            list(random, 3, i -> tags(random))
        };
    }

    static TypedTable fill(TypedTable table, long seed, int rows) {
        return table.rows(
                LongStream.range(0, rows).mapToObj(id -> row(seed, id)).toList());
    }

    /** Structs and lists alike as lists, and every leaf as text. */
    static Object plain(Object value) {
        if (value instanceof Map<?, ?> fields) {
            return plain(new ArrayList<>(fields.values()));
        } else if (value instanceof Object[] values) {
            return plain(Arrays.asList(values));
        }
        return value instanceof List<?> list
                ? list.stream().map(ObjectShop::plain).toList()
                : Objects.toString(value, null);
    }

    private static List<Object> address(SplittableRandom random, Object street) {
        // With no street and no place, the count of indicators would not tell the address from its place.
        return values(street, street == null ? values(1, null) : geo(random), tags(random), notes(random));
    }

    private static Object geo(SplittableRandom random) {
        return maybe(
                random,
                () -> values(maybe(random, () -> random.nextInt(90)), maybe(random, () -> -random.nextInt(180))));
    }

    private static Object tags(SplittableRandom random) {
        return list(random, 4, i -> maybe(random, () -> text(random)));
    }

    private static Object notes(SplittableRandom random) {
        return list(random, 4, i -> i == 0 && random.nextInt(4) == 0 ? null : i + text(random));
    }

    private static String text(SplittableRandom random) {
        return List.of("a", "é\"日本", "back\\slash", "two\nlines, ", "it's").get(random.nextInt(5)) + random.nextInt(99);
    }

    private static Object list(SplittableRandom random, int most, IntFunction<Object> element) {
        return maybe(
                random,
                () -> IntStream.range(0, random.nextInt(most + 1))
                        .mapToObj(element)
                        .toList());
    }

    private static Object maybe(SplittableRandom random, Supplier<Object> value) {
        return random.nextInt(5) == 0 ? null : value.get();
    }
}
