package io.github.unrman.internal.names;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.TypeOverride;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Columns to leave out or to give a type, as {@code [[[PDB.]OWNER.]TABLE.]COLUMN} with wildcards. */
public final class ColumnPatterns {
    /** With no type, it leaves its columns out. */
    private record Rule(TablePattern pattern, @Nullable String type) {}

    /** What the patterns come to in one table, by plain names. */
    public record Choices(List<String> exclude, List<String> columnTypes) {}

    private final List<Rule> rules = new ArrayList<>();
    private final Set<Rule> unused = new LinkedHashSet<>();

    public ColumnPatterns(List<String> exclude, List<String> columnTypes) {
        TablePattern.ofColumns(exclude).forEach(pattern -> rules.add(new Rule(pattern, null)));
        for (String text : columnTypes) {
            int equals = text.lastIndexOf('=');
            if (equals < 0) {
                throw Refusal.usage(
                        "the column type " + text + ": write it as NAME=TYPE, such as 'TOTAL=decimal(18,2)'");
            }
            TablePattern.ofColumns(List.of(text.substring(0, equals)))
                    .forEach(pattern -> rules.add(new Rule(pattern, text.substring(equals + 1))));
        }
        rules.stream().filter(rule -> rule.pattern().namesColumn()).forEach(unused::add);
    }

    /** Whether each is a column's name alone, as one table's options usually have it. */
    public boolean areNames() {
        return rules.stream().allMatch(rule -> rule.pattern().isColumnName());
    }

    /** A type goes only to the columns that can take it. Where several fit, the last wins. */
    public synchronized Choices in(String container, TableDefinition table) {
        Choices choices = new Choices(new ArrayList<>(), new ArrayList<>());
        for (Rule rule : rules) {
            for (ColumnDefinition column : table.columns()) {
                if (!rule.pattern().fitsColumn(column.name()) || !rule.pattern().fits(container, table.name())) {
                    continue;
                }
                if (rule.type() == null) {
                    choices.exclude().add(Identifiers.quote(column.name()));
                    unused.remove(rule);
                } else if (takes(column.type(), rule.type())) {
                    choices.columnTypes().add(Identifiers.quote(column.name()) + "=" + rule.type());
                    unused.remove(rule);
                }
            }
        }
        return choices;
    }

    /** Refuses a column's name that no table has had. Mistyped, it would let out what was to stay in. */
    public synchronized void requireAllUsed() {
        if (!unused.isEmpty()) {
            Rule first = unused.iterator().next();
            throw Refusal.of(
                    Reason.NOT_FOUND,
                    "no column fits " + first.pattern()
                            + (first.type() == null ? "" : " and can be written as " + first.type()),
                    Remedy.see(Setting.LIST_COLUMNS, "lists a table's columns"));
        }
    }

    private static boolean takes(OracleType column, String type) {
        try {
            TypeOverride.of(type, column, null);
            return true;
        } catch (Refusal another) {
            return false;
        }
    }
}
