package io.github.unrman.internal.query;

import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.ColumnType.Simple;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.batch.BytesVector;
import io.github.unrman.model.batch.ColumnBatch;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.LongVector;
import io.github.unrman.model.batch.WideDecimalVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Gives the values of a column, or of a function of one, for each batch. An instance serves one thread. */
public final class Calculation {
    private static final Set<Kind> TEXTS =
            Set.of(Kind.VARCHAR2, Kind.CHAR, Kind.NVARCHAR2, Kind.NCHAR, Kind.CLOB, Kind.NCLOB);

    /** Fills one row, whose value is not null. */
    private interface Step {
        void apply(ColumnVector from, ColumnVector to, int row);
    }

    private final int place;
    private final @Nullable Calculation argument;
    private Column column;
    private Step step = (from, to, row) -> {};
    private @Nullable ColumnVector results;

    /** Refuses a function that does not take its argument's type. */
    public Calculation(Operand.Variable variable, List<Column> input) {
        place = input.stream().map(Column::name).toList().indexOf(variable.column());
        argument = variable instanceof Operand.Call call ? new Calculation(call.argument(), input) : null;
        column = argument == null ? input.get(place) : argument.column;
        if (variable instanceof Operand.Call call) {
            choose(call);
        }
    }

    /** The type of the values, under their heading. */
    public Column column() {
        return column;
    }

    /** The values, which have the nulls and bad marks of their column. */
    public ColumnVector of(ColumnBatch batch) {
        if (argument == null) {
            return batch.vector(place);
        }
        ColumnVector from = argument.of(batch);
        if (results == null || results.nulls().length < batch.capacity()) {
            results = ColumnVector.of(column.type(), batch.capacity());
        }
        ColumnVector to = results;
        to.reset();
        for (int row = 0; row < batch.rowCount(); row++) {
            if (!from.nulls()[row]) {
                step.apply(from, to, row);
                continue;
            }
            to.setNull(row);
            if (to instanceof BytesVector text) {
                text.offsets()[row + 1] = text.offsets()[row];
            }
        }
        to.badValues().addAll(from.badValues());
        return to;
    }

    private void choose(Operand.Call call) {
        ColumnType type = column.type();
        OracleType declared = column.oracleType();
        boolean truncates = call.function().equals("TRUNC");
        boolean number = declared.kind() == Kind.NUMBER || declared.kind() == Kind.FLOAT;
        if (!truncates && type == Simple.STRING && TEXTS.contains(declared.kind())) {
            boolean upper = call.function().equals("UPPER");
            step = ofText(text -> Functions.inCase(text, upper));
        } else if (truncates && type instanceof ColumnType.Timestamp time && !time.utc()) {
            // The start of the year 1677 is too early for nanoseconds.
            TimestampUnit unit = time.unit() == TimestampUnit.NANOS ? TimestampUnit.MILLIS : time.unit();
            step = ofTimes(time.unit(), unit, Functions.Period.of(call.option()));
            type = new ColumnType.Timestamp(unit, false);
            declared = OracleType.of(Kind.DATE);
        } else if (truncates && number && type == Simple.STRING) {
            int places = Functions.places(call.option());
            step = ofText(text -> text.endsWith("Infinity")
                    ? text
                    : Functions.truncated(new BigDecimal(text), places).toPlainString());
        } else if (truncates && number && (type == Simple.INT64 || type instanceof ColumnType.Decimal)) {
            int scale = type instanceof ColumnType.Decimal decimal ? decimal.scale() : 0;
            step = ofUnscaled(BigInteger.TEN.pow(Math.max(0, scale - Functions.places(call.option()))));
        } else {
            throw Refusal.usage("the query has " + call.heading() + ", but " + call.function() + " takes "
                    + (truncates ? "an exact number or a time with no zone" : "text") + ", and that is " + declared
                    + ", read as " + type);
        }
        column = new Column(call.heading(), declared, type);
    }

    private static Step ofText(UnaryOperator<String> function) {
        return (from, to, row) -> ((BytesVector) to).setText(row, function.apply(((BytesVector) from).text(row)));
    }

    private static Step ofTimes(TimestampUnit given, TimestampUnit wanted, Functions.Period period) {
        return (from, to, row) -> {
            LocalDateTime start = period.start(given.fieldsOf(((LongVector) from).values()[row]));
            ((LongVector) to).values()[row] = start.toEpochSecond(ZoneOffset.UTC) * wanted.perSecond();
        };
    }

    private static Step ofUnscaled(BigInteger step) {
        return (from, to, row) -> {
            if (from instanceof WideDecimalVector wide) {
                BigInteger value = wide.unscaled(row);
                BigInteger result = value.subtract(value.remainder(step));
                ((WideDecimalVector) to).high()[row] =
                        result.shiftRight(Long.SIZE).longValue();
                ((WideDecimalVector) to).low()[row] = result.longValue();
            } else {
                long value = ((LongVector) from).values()[row];
                ((LongVector) to).values()[row] = step.bitLength() < Long.SIZE ? value - value % step.longValue() : 0;
            }
        };
    }
}
