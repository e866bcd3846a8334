package io.github.unrman.internal.query;

import io.github.unrman.model.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import net.sf.jsqlparser.JSQLParserException;
import net.sf.jsqlparser.expression.Alias;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.schema.Table;
import net.sf.jsqlparser.statement.Statements;
import net.sf.jsqlparser.statement.select.AllColumns;
import net.sf.jsqlparser.statement.select.AllTableColumns;
import net.sf.jsqlparser.statement.select.Fetch;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.statement.select.SelectItem;
import net.sf.jsqlparser.statement.select.SetOperationList;
import org.jspecify.annotations.Nullable;

/** Turns SQL into a {@link Select}. */
public final class SelectParser {
    static final String GRAMMAR = "A query is SELECT columns FROM table [WHERE condition] [FETCH FIRST n ROWS ONLY],"
            + " and a condition has columns, literals, comparisons, IN, BETWEEN, LIKE, IS NULL, AND, OR and NOT";

    /** The parser backtracks, without bound on some nested forms. */
    private static final long PARSE_MILLIS = 10_000;

    private static final Pattern FETCH = Pattern.compile(" FETCH (FIRST|NEXT) ([0-9]{1,18} )?ROWS? ONLY");

    private final SqlText text;

    private SelectParser(SqlText text) {
        this.text = text;
    }

    public static Select parse(String sql) {
        SelectParser parser = new SelectParser(new SqlText(sql));
        try {
            return parser.select(parser.statement());
        } catch (StackOverflowError e) {
            throw Refusal.usage("the query is nested too deeply; make it simpler");
        }
    }

    private PlainSelect statement() {
        CCJSqlParser parser = CCJSqlParserUtil.newParser(text.line())
                .withAllowComplexParsing(false)
                .withTimeOut(PARSE_MILLIS);
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Statements statements;
        try {
            statements = CCJSqlParserUtil.parseStatements(parser, thread);
        } catch (JSQLParserException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw Refusal.usage("the query takes too long to read; make it simpler");
            }
            String rest = text.line().substring(Math.max(0, parser.token.beginColumn - 1));
            throw Refusal.usage("the query cannot be read at `" + text.shown(rest) + "`. " + GRAMMAR
                    + ". A name that is also a word of SQL needs double quotes and upper case");
        } finally {
            thread.shutdownNow();
        }
        if (statements.size() == 1 && statements.get(0) instanceof PlainSelect select) {
            return select;
        }
        throw text.unsupported(
                statements.size() == 1 && statements.get(0) instanceof SetOperationList sets
                        ? sets.getOperation(0)
                        : text.line());
    }

    private Select select(PlainSelect select) {
        if (select.getFromItem() == null) {
            throw Refusal.usage("the query has no FROM. " + GRAMMAR);
        }
        if (!(select.getFromItem() instanceof Table table)
                || table.getNameParts().size() > 3) {
            throw text.unsupported(select.getFromItem());
        }
        requireNothingElse(select, table);
        List<String> name = Operands.name(text, table.getFullyQualifiedName());
        Operands operands = new Operands(text, table.getAlias() == null ? name : List.of(alias(table.getAlias())));
        return new Select(
                name,
                select.getSelectItems().stream()
                        .map(item -> item(item, operands))
                        .toList(),
                select.getWhere() == null ? null : new Conditions(text, operands).of(select.getWhere()),
                limit(select.getFetch()));
    }

    /** The parser knows many dialects' clauses. Whichever it found, the parts that we read must spell the whole text. */
    private void requireNothingElse(PlainSelect select, Table table) {
        String read = "SELECT "
                + select.getSelectItems().stream().map(Object::toString).collect(Collectors.joining(","))
                + " FROM " + table.getFullyQualifiedName() + Objects.toString(table.getAlias(), "")
                + (select.getWhere() == null ? "" : " WHERE " + select.getWhere())
                + Objects.toString(select.getFetch(), "");
        String expected = read.replace(" ", "").toUpperCase(Locale.ROOT);
        String line = text.line();
        int matched = 0;
        for (int at = 0; at < line.length(); at++) {
            if (line.charAt(at) != ' '
                    && (matched == expected.length() || line.charAt(at) != expected.charAt(matched++))) {
                throw text.unsupported(line.substring(line.lastIndexOf(' ', at) + 1));
            }
        }
    }

    private Select.Item item(SelectItem<?> item, Operands operands) {
        if (item.getExpression() instanceof AllColumns all && item.toString().matches("([\\w\".]+\\.)?\\*")) {
            if (all instanceof AllTableColumns qualified) {
                operands.requireOwnTable(
                        Operands.name(text, qualified.getTable().getFullyQualifiedName()));
            }
            return Select.Item.STAR;
        }
        if (!(operands.of(item.getExpression()) instanceof Operand.Name column)) {
            throw text.unsupported("SELECT " + item);
        }
        return new Select.Item(column.name(), item.getAlias() == null ? column.name() : alias(item.getAlias()));
    }

    private String alias(Alias alias) {
        if (alias.getAliasColumns() != null || alias.getName().startsWith("'")) {
            throw text.unsupported(alias);
        }
        return Operands.name(text, alias.getName()).get(0);
    }

    private long limit(@Nullable Fetch fetch) {
        if (fetch == null) {
            return Long.MAX_VALUE;
        }
        if (!FETCH.matcher(fetch.toString()).matches()) {
            throw text.unsupported(fetch);
        }
        return fetch.getExpression() instanceof LongValue count ? count.getValue() : 1;
    }
}
