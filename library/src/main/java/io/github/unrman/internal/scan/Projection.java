package io.github.unrman.internal.scan;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.internal.names.ColumnChoice;
import io.github.unrman.internal.query.Calculation;
import io.github.unrman.internal.query.Operand;
import io.github.unrman.internal.query.Select;
import io.github.unrman.model.Column;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.batch.ColumnBatch;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Puts columns in the order of a select list, under their aliases, and drops those that only the WHERE needs. */
public record Projection(List<Select.Item> items) implements BatchStage {
    /** Spells out {@code *}, which leaves out invisible columns as Oracle's does, and adds notes on those it lacks. */
    public static Projection of(
            List<Select.Item> selected, List<ColumnDefinition> declared, List<String> exclude, List<String> notes) {
        if (!exclude.isEmpty() && !selected.contains(Select.Item.STAR)) {
            throw Refusal.usage("the query names its own columns, with no *", Remedy.omit(Setting.EXCLUDE));
        }
        List<Select.Item> items = new ArrayList<>();
        for (Select.Item item : selected) {
            if (item.equals(Select.Item.STAR)) {
                ColumnChoice all = new ColumnChoice(
                        declared.stream().filter(column -> !column.invisible()).toList(), List.of(), exclude);
                all.names().forEach(name -> items.add(new Select.Item(new Operand.Name(name), name)));
                notes.addAll(all.notes());
            } else {
                items.add(item);
            }
        }
        Set<String> names = new HashSet<>();
        for (Select.Item item : items) {
            if (!names.add(item.name())) {
                throw Refusal.usage(
                        "the query has two columns named " + Identifiers.quote(item.name()) + "; give one an alias");
            }
        }
        return new Projection(items);
    }

    @Override
    public List<Column> columns(List<Column> input) {
        List<Column> columns = new ArrayList<>();
        for (Select.Item item : items) {
            Column column = new Calculation(item.value(), input).column();
            Kind kind = column.oracleType().kind();
            // Such a column may hold the paths of files, in place of its text.
            if (item.value() instanceof Operand.Call && (kind == Kind.CLOB || kind == Kind.NCLOB)) {
                throw Refusal.usage("the query selects " + column.name() + "; of a LOB, that is only for the WHERE");
            }
            columns.add(column.named(item.name()));
        }
        return List.copyOf(columns);
    }

    @Override
    public UnaryOperator<ColumnBatch> start(List<Column> input) {
        List<Column> columns = columns(input);
        List<Calculation> values =
                items.stream().map(item -> new Calculation(item.value(), input)).toList();
        return batch -> batch.view(
                columns, values.stream().map(value -> value.of(batch)).toList());
    }
}
