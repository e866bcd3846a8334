package io.github.unrman.benchmarks.peer;

import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tables of short values, where the work for each cell is the cost. A row depends only on its number. */
public enum ShortRows {
    /** TPC-H's, with the ranges of its scale factor 1, and four lines to each order. */
    LINEITEM("L_ORDERKEY NUMBER(10), L_PARTKEY NUMBER(10), L_SUPPKEY NUMBER(10), L_LINENUMBER NUMBER(10),"
            + " L_QUANTITY NUMBER(15,2), L_EXTENDEDPRICE NUMBER(15,2), L_DISCOUNT NUMBER(15,2), L_TAX NUMBER(15,2),"
            + " L_RETURNFLAG CHAR(1), L_LINESTATUS CHAR(1), L_SHIPDATE DATE, L_COMMITDATE DATE, L_RECEIPTDATE DATE,"
            + " L_SHIPINSTRUCT CHAR(25), L_SHIPMODE CHAR(10), L_COMMENT VARCHAR2(44)"),
    /** TPC-C's as first loaded, with ten lines to each order. */
    ORDER_LINE("OL_O_ID NUMBER(8), OL_D_ID NUMBER(2), OL_W_ID NUMBER(4), OL_NUMBER NUMBER(2), OL_I_ID NUMBER(6),"
            + " OL_SUPPLY_W_ID NUMBER(4), OL_DELIVERY_D DATE, OL_QUANTITY NUMBER(2), OL_AMOUNT NUMBER(6,2),"
            + " OL_DIST_INFO CHAR(24)"),
    /** Five bare NUMBER keys, then codes, amounts and dates, each of which has a value in one row in twenty. */
    SPARSE(IntStream.range(0, ShortRows.SPARSE_COLUMNS)
            .mapToObj(i -> "C" + i + " " + sparseType(i))
            .collect(Collectors.joining(", ")));

    private static final int SPARSE_COLUMNS = 200;
    private static final int SPARSE_KEYS = 5;
    private static final LocalDateTime START = LocalDateTime.of(1992, 1, 1, 0, 0);
    private static final LocalDateTime TODAY = LocalDateTime.of(1995, 6, 17, 0, 0);
    private static final List<String> INSTRUCTIONS =
            padded(25, "DELIVER IN PERSON", "COLLECT COD", "NONE", "TAKE BACK RETURN");
    private static final List<String> MODES = padded(10, "REG AIR", "AIR", "RAIL", "SHIP", "TRUCK", "MAIL", "FOB");
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final String PROSE = prose();

    private final String columns;

    ShortRows(String columns) {
        this.columns = columns;
    }

    public String table() {
        return "BENCH." + name();
    }

    public Table addTo(Database database, long rows) {
        return database.root()
                .table(table(), columns)
                .in(database.root().tablespace("BENCH"))
                .rows(rows, this::row);
    }

    /** The columns in the types that we export them as. */
    String duckDbColumns() {
        return columns.replaceAll("NUMBER\\((\\d+,\\d+)\\)", "DECIMAL($1)")
                .replaceAll("NUMBER\\(\\d+\\)", "BIGINT")
                .replaceAll(" (NUMBER|(VARCHAR2|CHAR)\\(\\d+\\))", " VARCHAR")
                .replace(" DATE", " TIMESTAMP_MS");
    }

    @Nullable
    Object[] duckDbRow(long index) {
        @Nullable Object[] row = row(index);
        for (int i = 0; this == SPARSE && i < SPARSE_KEYS; i++) {
            row[i] = String.valueOf(row[i]);
        }
        return row;
    }

    private @Nullable Object[] row(long index) {
        SplittableRandom random = new SplittableRandom(index);
        return switch (this) {
            case LINEITEM -> lineItem(index, random);
            case ORDER_LINE -> orderLine(index, random);
            case SPARSE -> sparse(index, random);
        };
    }

    private static Object[] lineItem(long index, SplittableRandom random) {
        long order = index / 4;
        LocalDateTime ordered = START.plusDays(new SplittableRandom(~order).nextInt(2406));
        LocalDateTime shipped = ordered.plusDays(random.nextInt(1, 122));
        LocalDateTime received = shipped.plusDays(random.nextInt(1, 31));
        long part = random.nextLong(1, 200_001);
        long quantity = random.nextLong(1, 51);
        int comment = random.nextInt(PROSE.length() - 44);
        return new Object[] {
            order / 8 * 32 + order % 8 + 1,
            part,
            (part + random.nextInt(4) * (2500 + (part - 1) / 10_000)) % 10_000 + 1,
            index % 4 + 1,
            BigDecimal.valueOf(100 * quantity, 2),
            BigDecimal.valueOf(quantity * (90_000 + part / 10 % 20_001 + 100 * (part % 1000)), 2),
            BigDecimal.valueOf(random.nextInt(11), 2),
            BigDecimal.valueOf(random.nextInt(9), 2),
            received.isAfter(TODAY) ? "N" : random.nextBoolean() ? "R" : "A",
            shipped.isAfter(TODAY) ? "O" : "F",
            shipped,
            ordered.plusDays(random.nextInt(30, 91)),
            received,
            INSTRUCTIONS.get(random.nextInt(INSTRUCTIONS.size())),
            MODES.get(random.nextInt(MODES.size())),
            PROSE.substring(comment, comment + random.nextInt(10, 44))
        };
    }

    private static @Nullable Object[] orderLine(long index, SplittableRandom random) {
        long order = index / 10 % 3000 + 1;
        long warehouse = index / 300_000 + 1;
        boolean delivered = order <= 2100;
        char[] info = new char[24];
        for (int i = 0; i < info.length; i++) {
            info[i] = LETTERS.charAt(random.nextInt(LETTERS.length()));
        }
        return new @Nullable Object[] {
            order,
            index / 30_000 % 10 + 1,
            warehouse,
            index % 10 + 1,
            random.nextLong(1, 100_001),
            warehouse,
            delivered ? TODAY.plusSeconds(index / 1000) : null,
            5L,
            BigDecimal.valueOf(delivered ? 0 : random.nextInt(1, 1_000_000), 2),
            new String(info)
        };
    }

    private static String sparseType(int column) {
        return column < SPARSE_KEYS
                ? "NUMBER"
                : column % 5 == 0 ? "NUMBER(12,2)" : column % 5 == 1 ? "DATE" : "VARCHAR2(30)";
    }

    private static @Nullable Object[] sparse(long index, SplittableRandom random) {
        @Nullable Object[] row = new Object[SPARSE_COLUMNS];
        row[0] = index + 1;
        for (int i = 1, range = 100; i < SPARSE_KEYS; i++, range *= 20) {
            row[i] = random.nextLong(1, range);
        }
        for (int i = SPARSE_KEYS; i < row.length; i++) {
            if (random.nextInt(20) == 0) {
                row[i] = switch (sparseType(i)) {
                    case "DATE" -> START.plusDays(random.nextInt(3650));
                    case "VARCHAR2(30)" -> "CODE" + random.nextInt(5 * i);
                    default -> BigDecimal.valueOf(random.nextInt(1_000_000), 2);
                };
            }
        }
        return row;
    }

    private static List<String> padded(int length, String... texts) {
        return List.of(texts).stream()
                .map(text -> text + " ".repeat(length - text.length()))
                .toList();
    }

    /** As in TPC-H, a comment is any stretch of a long text of few words. */
    private static String prose() {
        String[] words = ("furiously carefully quickly slyly blithely fluffily final regular ironic even bold special"
                        + " pending express silent unusual packages requests accounts deposits foxes ideas theodolites"
                        + " instructions dependencies excuses platelets asymptotes sleep wake are cajole haggle nag use"
                        + " boost affix detect integrate about above across after against along among around the")
                .split(" ", -1);
        SplittableRandom random = new SplittableRandom(0);
        StringBuilder text = new StringBuilder();
        while (text.length() < 4 << 20) {
            int pause = random.nextInt(40);
            text.append(words[random.nextInt(words.length)]).append(pause == 0 ? ", " : pause < 5 ? ". " : " ");
        }
        return text.toString();
    }
}
