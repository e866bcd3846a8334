package io.github.unrman.internal.scan;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Decimal;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.TypeOverride;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads the numbers that have no declared precision, and finds the narrowest type that holds each column.
 */
public final class NumberFit {
    public static final String FIT = "fit";

    /** Two counts for each column: the most digits before the point, and after it. */
    private final int[] digits;

    private NumberFit(int columns) {
        digits = new int[2 * columns];
    }

    /** Where the options ask to fit numbers, reads those columns and adds the type found for each. */
    public static Options resolve(Options options, Function<Options, TablePlan<?>> planner, Runner runner) {
        if (!options.get(Option.NUMBERS).equals(FIT)) {
            return options;
        }
        Options plain = options.with(Option.NUMBERS, null);
        List<String> names = TypeMapping.numbersAsText(planner.apply(plain).decoded()).stream()
                .map(Identifiers::quote)
                .toList();
        if (names.isEmpty()) {
            return plain;
        }
        NumberFit fit = new NumberFit(names.size());
        Options survey = Options.NONE
                .with(Option.SELECT, names)
                .with(Option.PARTITIONS, options.get(Option.PARTITIONS))
                .with(Option.BAD_VALUES_AS_NULL, true);
        if (!fit.read(() -> planner.apply(survey), runner)) {
            return plain;
        }
        List<String> types = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            types.add(names.get(i) + "=" + narrowest(fit.digits[2 * i], fit.digits[2 * i + 1]));
        }
        types.addAll(options.get(Option.COLUMN_TYPES));
        return plain.with(Option.COLUMN_TYPES, types);
    }

    /**
     * The narrowest types that hold both the numbers of a plan, which are text, and all that some earlier types hold.
     *
     * @param earlier by the names of the columns that have one
     */
    public static Map<String, ColumnType> widen(TablePlan<?> survey, Map<String, ColumnType> earlier, Runner runner) {
        List<Column> columns = survey.decoded();
        NumberFit fit = new NumberFit(columns.size());
        fit.read(() -> survey, runner);
        Map<String, ColumnType> types = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            ColumnType type = earlier.get(column.name());
            int whole = type == null
                    ? 0
                    : type == ColumnType.Simple.INT64 ? Decimal.MAX_LONG_PRECISION : Integer.MAX_VALUE / 2;
            int fraction = 0;
            if (type instanceof Decimal decimal) {
                whole = decimal.precision() - decimal.scale();
                fraction = decimal.scale();
            }
            String wider = narrowest(Math.max(whole, fit.digits[2 * i]), Math.max(fraction, fit.digits[2 * i + 1]));
            types.put(column.name(), TypeOverride.of(wider, column.oracleType(), null));
        }
        return types;
    }

    /** Tells whether all rows were seen. */
    private boolean read(Supplier<TablePlan<?>> survey, Runner runner) {
        try {
            runner.check(survey.get(), this::measure);
            return true;
        } catch (Refusal e) {
            // The export meets the same, where it is told, or mended by another SCN.
            e.throwIfOfEnvironment();
            return e.kind() == Refusal.Kind.UNSETTLED;
        }
    }

    private static String narrowest(int whole, int fraction) {
        if (fraction == 0 && whole <= Decimal.MAX_LONG_PRECISION) {
            return "integer";
        }
        return whole + fraction > Decimal.MAX_PRECISION
                ? "text"
                : "decimal(" + (whole + fraction) + "," + fraction + ")";
    }

    private void measure(ColumnBatch batch) {
        int[] most = new int[digits.length];
        for (int column = 0; column < batch.columns().size(); column++) {
            measure((BytesVector) batch.vector(column), batch.rowCount(), most, 2 * column);
        }
        synchronized (digits) {
            Arrays.setAll(digits, i -> Math.max(digits[i], most[i]));
        }
    }

    private static void measure(BytesVector numbers, int rows, int[] most, int at) {
        byte[] text = numbers.data();
        for (int row = 0; row < rows; row++) {
            int first = numbers.offsets()[row];
            int end = numbers.offsets()[row + 1];
            while (first < end && (text[first] == '-' || text[first] == '0')) {
                first++;
            }
            int point = first;
            while (point < end && text[point] != '.') {
                point++;
            }
            most[at] = Math.max(most[at], point - first);
            most[at + 1] = Math.max(most[at + 1], end - point - 1);
        }
    }
}
