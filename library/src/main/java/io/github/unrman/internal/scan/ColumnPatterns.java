package io.github.unrman.internal.scan;

import io.github.unrman.decoder.ddl.Identifiers;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.internal.names.TablePattern;
import io.github.unrman.internal.options.Option;
import io.github.unrman.internal.options.Options;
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

    private final List<Rule> rules = new ArrayList<>();
    private final Set<Rule> unused = new LinkedHashSet<>();

    public ColumnPatterns(Options options) {
        TablePattern.ofColumns(options.get(Option.EXCLUDE)).forEach(pattern -> rules.add(new Rule(pattern, null)));
        for (String text : options.get(Option.COLUMN_TYPES)) {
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

    /** For a job on one table: the same options, with the names of its columns in place of patterns. */
    public static Options resolve(Options options, String container, TableName table, List<ColumnDefinition> columns) {
        ColumnPatterns patterns = new ColumnPatterns(options);
        if (patterns.rules.stream().allMatch(rule -> rule.pattern().isColumnName())) {
            return options;
        }
        Options resolved = patterns.applyTo(options, container, table, columns);
        patterns.requireAllUsed();
        return resolved;
    }

    /** A type goes only to the columns that can take it. Where several fit, the last wins. */
    public synchronized Options applyTo(
            Options options, String container, TableName table, List<ColumnDefinition> columns) {
        List<String> exclude = new ArrayList<>();
        List<String> types = new ArrayList<>();
        for (Rule rule : rules) {
            for (ColumnDefinition column : columns) {
                if (!rule.pattern().fitsColumn(column.name()) || !rule.pattern().fits(container, table)) {
                    continue;
                }
                if (rule.type() == null) {
                    exclude.add(Identifiers.quote(column.name()));
                    unused.remove(rule);
                } else if (takes(column.type(), rule.type())) {
                    types.add(Identifiers.quote(column.name()) + "=" + rule.type());
                    unused.remove(rule);
                }
            }
        }
        return options.with(Option.EXCLUDE, exclude).with(Option.COLUMN_TYPES, types);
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
