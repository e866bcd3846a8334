package io.github.unrman.decoder.ddl;

import io.github.unrman.model.OracleType;
import io.github.unrman.model.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a list of columns, bare, in brackets, or as a whole CREATE TABLE. Defaults and constraints are passed over. */
public final class ColumnList {
    /** Oracle's own limit. */
    private static final int MAX_COLUMNS = 4096;

    private static final Set<String> CLAUSES = Set.of("""
            NOT NULL DEFAULT CONSTRAINT PRIMARY UNIQUE CHECK REFERENCES GENERATED AS COLLATE SORT VISIBLE INVISIBLE
            ENCRYPT ENABLE DISABLE ANNOTATIONS DOMAIN RESERVABLE VALIDATE
            """.split("\\s"));

    /** Words that are a type wherever they stand in a column's clauses, unless they start a literal. */
    private static final Set<String> TYPES = Set.of("""
            NUMBER INTEGER INT SMALLINT DECIMAL NUMERIC FLOAT VARCHAR2 VARCHAR CHAR NVARCHAR2 NCHAR DATE TIMESTAMP
            INTERVAL RAW LONG CLOB NCLOB BLOB BINARY_FLOAT BINARY_DOUBLE BOOLEAN
            """.split("\\s"));

    private final Tokens tokens;
    private final Map<String, DeclaredColumn> columns = new LinkedHashMap<>();

    private ColumnList(String text) {
        tokens = new Tokens(text);
    }

    /**
     * The columns, in the order given.
     *
     * @throws Refusal of usage, which points at the fault
     */
    public static List<DeclaredColumn> parse(String text) {
        return new ColumnList(text).list();
    }

    private List<DeclaredColumn> list() {
        // A script from describe may start with SET DEFINE OFF and the like.
        while (tokens.accept("SET")) {
            tokens.take();
            tokens.take();
        }
        boolean statement = tokens.accept("CREATE");
        while (statement && !tokens.atEnd() && !tokens.peek().is("(")) {
            tokens.take();
        }
        boolean bracketed = tokens.accept("(");
        do {
            if (atTableConstraint()) {
                while (!atItemEnd()) {
                    tokens.skip();
                }
            } else {
                column();
            }
        } while (tokens.accept(",") && (tokens.peek().is(",") || !atItemEnd()));
        if (columns.isEmpty()) {
            throw tokens.fault("expected a column, such as ID NUMBER(10)");
        }
        if (bracketed) {
            tokens.expect(")");
        }
        if (!statement) {
            tokens.expectEnd("expected the end of the column list");
        }
        return List.copyOf(columns.values());
    }

    private boolean atItemEnd() {
        return tokens.atEnd()
                || tokens.peek().is(",")
                || tokens.peek().is(")")
                || tokens.peek().is(";");
    }

    private boolean atTableConstraint() {
        Token first = tokens.peek();
        Token second = tokens.peekSecond();
        return (first.is("CONSTRAINT") && !second.isOneOf(TYPES))
                || ((first.is("PRIMARY") || first.is("FOREIGN")) && second.is("KEY"))
                || ((first.is("UNIQUE") || first.is("CHECK")) && second.is("("))
                || (first.is("SUPPLEMENTAL") && second.is("LOG"))
                || (first.is("PERIOD") && second.is("FOR"));
    }

    private void column() {
        Token start = tokens.peek();
        String name = tokens.name("a column, such as ID NUMBER(10)");
        if (tokens.peek().is("AS") || tokens.peek().is("GENERATED")) {
            throw virtual(start);
        }
        OracleType type = new TypeSyntax(tokens).type();
        if (!atItemEnd() && !tokens.peek().isOneOf(CLAUSES)) {
            throw tokens.fault("expected a comma after " + Identifiers.quote(name) + " " + type);
        }
        skipClauses(start);
        if (columns.putIfAbsent(name, new DeclaredColumn(name, type)) != null) {
            throw tokens.fault(start, "this column is listed twice");
        }
        if (columns.size() > MAX_COLUMNS) {
            throw tokens.fault(start, "a table has at most " + MAX_COLUMNS + " columns");
        }
    }

    private void skipClauses(Token column) {
        while (!atItemEnd()) {
            Token token = tokens.peek();
            if (token.is("AS") && tokens.peekSecond().is("(")) {
                throw virtual(column);
            }
            if (token.is("ENCRYPT")) {
                throw tokens.fault(column, "an encrypted column cannot be read; declare it as RAW to get past it");
            }
            if (token.isOneOf(TYPES) && tokens.peekSecond().type() != Token.Type.STRING) {
                throw tokens.fault("a comma is missing before the column of this type");
            }
            tokens.skip();
        }
    }

    private Refusal virtual(Token column) {
        return tokens.fault(column, "a virtual column is not stored; leave it out of the list");
    }
}
