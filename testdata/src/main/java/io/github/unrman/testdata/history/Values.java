package io.github.unrman.testdata.history;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes up the values of rows. Every row gets an ID of its own. */
final class Values {
    static final String ID = "ID";
    static final String CLUSTER_KEY = "GRP";

    static final String PRIMARY_KEY = "CODE";

    /** Of an object that is never NULL. */
    static final String INDICATORS = "PLACE";

    static final String SET_ID = "NESTED_TABLE_ID";
    private static final Set<String> EMPTY_ARRAYS = Set.of("SDO_ELEM_INFO", "SDO_ORDINATES");

    /** Few enough for deleted ones to come back. */
    static final int PRIMARY_KEYS = 900;

    private static final int KEYS = 12;
    private static final int SHORT_TEXT = 24;
    private static final int LONGEST_TEXT = 4000;
    private static final LocalDateTime FIRST_DATE = LocalDateTime.of(2020, 1, 1, 0, 0);

    private final SplittableRandom random;
    private final int blockSize;
    private final boolean longLobs;
    private long lastId;

    Values(SplittableRandom random, int blockSize, boolean longLobs) {
        this.longLobs = longLobs;
        this.random = random;
        this.blockSize = blockSize;
    }

    /** Unless {@code mayBeLong}, its text is short. Now and then the row ends early. */
    List<@Nullable Object> row(List<TableModel.Column> columns, boolean mayBeLong) {
        List<@Nullable Object> row = new ArrayList<>();
        int stored = random.nextInt(5) == 0 ? random.nextInt(2, columns.size()) : columns.size();
        boolean large = mayBeLong && random.nextInt(6) == 0;
        for (TableModel.Column column : columns) {
            row.add(row.size() < stored ? value(column, large) : null);
        }
        return row;
    }

    @Nullable
    Object value(TableModel.Column column, boolean large) {
        if (column.name().equals(ID)) {
            return ++lastId;
        }
        if (column.name().equals(INDICATORS)) {
            return "\0";
        }
        if (EMPTY_ARRAYS.contains(column.name())) {
            return null;
        }
        if (column.name().equals(SET_ID)) {
            return "set id number 0" + random.nextInt(10);
        }
        if (column.name().equals(CLUSTER_KEY)) {
            return random.nextLong(KEYS);
        }
        if (column.name().equals(PRIMARY_KEY)) {
            return random.nextLong(1, PRIMARY_KEYS);
        }
        if (random.nextInt(6) == 0) {
            return null;
        }
        if (column.type().startsWith("NUMBER")) {
            return random.nextLong(-999_999, 999_999_999) / (1L << random.nextInt(24));
        }
        if (column.type().equals("DATE")) {
            return FIRST_DATE.plusSeconds(random.nextInt(200_000_000));
        }
        int most = large ? Math.min(LONGEST_TEXT, blockSize / (random.nextBoolean() ? 1 : 6)) : SHORT_TEXT;
        if (column.type().startsWith("CLOB")) {
            // In the row, in the pages that an inode lists, or in more.
            most = !longLobs
                    ? SHORT_TEXT
                    : Scenario.pick(
                            random, List.of(SHORT_TEXT, SHORT_TEXT, SHORT_TEXT, blockSize, blockSize, 11 * blockSize));
        }

        char[] text = new char[1 + random.nextInt(most)];
        for (int i = 0; i < text.length; i++) {
            text[i] = (char) random.nextInt('a', 'z' + 1);
        }
        return new String(text);
    }
}
