package io.github.unrman.internal.sync;

import io.github.unrman.decoder.segment.BlockSet;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
import io.github.unrman.internal.output.TableHeading;
import io.github.unrman.internal.scan.BlockPlan;
import io.github.unrman.internal.scan.NumberFit;
import io.github.unrman.internal.scan.Request;
import io.github.unrman.internal.scan.Runner;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TimestampUnit;
import io.github.unrman.model.TypeMapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The types in which a table's columns go into a lake. */
final class LakeColumns {
    private final BlockPlan plan;
    private final Options options;
    private final List<Column> fitted;

    /** The plan has bare numbers as text where the options ask to fit them. */
    LakeColumns(BlockPlan plan, Options options) {
        this.plan = plan;
        this.options = options;
        boolean fits = options.get(Option.NUMBERS).equals(NumberFit.FIT);
        fitted = plan.decoded().stream()
                .filter(column -> fits && TypeMapping.isNumberAsText(column) && !column.typeChosen())
                .toList();
    }

    Set<String> fittedNames() {
        return fitted.stream().map(Column::name).collect(Collectors.toSet());
    }

    /** The types that earlier runs fitted, by the columns' names. */
    Map<String, ColumnType> fittedBefore(FieldLayout layout) {
        Map<String, ColumnType> types = new HashMap<>();
        fitted.forEach(column -> types.compute(column.name(), (name, none) -> layout.fittedType(name)));
        return types;
    }

    /** Those types, widened for the numbers in all but some blocks. */
    Map<String, ColumnType> widened(Map<String, ColumnType> types, BlockSet skipped, Runner runner) {
        BlockPlan survey = of(fitted, Options.NONE.with(Option.BAD_VALUES_AS_NULL, true));
        return fitted.isEmpty()
                ? types
                : NumberFit.widen(survey.with(survey.scan().without(skipped)), types, runner);
    }

    /** A column that is yet to be fitted is an integer. */
    BlockPlan plan(Map<String, ColumnType> fittedTypes) {
        Set<String> names = fittedNames();
        return of(
                plan.decoded().stream()
                        .map(column -> names.contains(column.name())
                                ? new Column(
                                        column.name(),
                                        column.oracleType(),
                                        fittedTypes.getOrDefault(column.name(), ColumnType.Simple.INT64),
                                        true)
                                : column.withLeaves(LakeColumns::inMicros))
                        .toList(),
                options);
    }

    /** Format 2 of Iceberg has microseconds only. Finer digits stay whole as text, unless the user has chosen the unit. */
    static Column inMicros(Column column) {
        if (!(column.type() instanceof ColumnType.Timestamp time) || time.unit() == TimestampUnit.MICROS) {
            return column;
        }
        boolean finer = time.unit() == TimestampUnit.NANOS;
        return new Column(
                column.name(),
                column.oracleType(),
                finer && column.oracleType().kind() != OracleType.Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE
                        ? ColumnType.Simple.STRING
                        : new ColumnType.Timestamp(TimestampUnit.MICROS, time.utc(), finer));
    }

    private BlockPlan of(List<Column> columns, Options how) {
        BlockPlan.Recipe recipe = plan.recipe();
        Request request = Request.over(how, columns, plan.request().notes());
        TableHeading heading = new TableHeading(
                plan.heading().origin(),
                request.stages().columns(),
                plan.heading().definition());
        return new BlockPlan(
                new BlockPlan.Recipe(heading, request, recipe.state(), recipe.losses()),
                plan.scan().of(columns),
                plan.source(),
                null);
    }
}
