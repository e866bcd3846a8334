package io.github.unrman.decoder.ddl;

import static io.github.unrman.model.OracleType.UNSPECIFIED;

import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.OracleType.VectorFormat;
import java.util.List;

/** Oracle's syntax for a column's type, with the ANSI synonyms. */
final class TypeSyntax {
    private static final int MAX_LENGTH = 32_767;
    private static final int MAX_BITS = 126;
    private static final int REAL_BITS = 63;
    private static final int MAX_DIMENSIONS = 65_535;

    private final Tokens tokens;

    TypeSyntax(Tokens tokens) {
        this.tokens = tokens;
    }

    OracleType type() {
        Token start = tokens.peek();
        if (!start.isName()) {
            throw tokens.fault("expected a type, such as NUMBER(10) or VARCHAR2(50)");
        }
        List<String> name = Identifiers.parts(tokens);
        String word = name.get(name.size() - 1);
        return switch (word) {
            case "NUMBER" -> number(UNSPECIFIED);
            case "NUMERIC", "DECIMAL", "DEC", "INTEGER", "INT", "SMALLINT" -> number(0);
            case "FLOAT" -> OracleType.of(Kind.FLOAT, optional("a precision", 1, MAX_BITS), UNSPECIFIED);
            case "REAL" -> OracleType.of(Kind.FLOAT, REAL_BITS, UNSPECIFIED);
            case "DOUBLE" -> {
                tokens.expect("PRECISION");
                yield OracleType.of(Kind.FLOAT, MAX_BITS, UNSPECIFIED);
            }
            case "VARCHAR2", "VARCHAR" -> text(Kind.VARCHAR2);
            case "CHAR", "CHARACTER" -> text(tokens.accept("VARYING") ? Kind.VARCHAR2 : Kind.CHAR);
            case "NVARCHAR2" -> text(Kind.NVARCHAR2);
            case "NCHAR" -> nationalText();
            case "NATIONAL" -> {
                tokens.expect(tokens.peek().is("CHAR") ? "CHAR" : "CHARACTER");
                yield nationalText();
            }
            case "RAW", "UROWID" -> OracleType.sized(Kind.valueOf(word), optional("a length", 1, MAX_LENGTH), false);
            case "LONG" -> OracleType.of(!tokens.accept("VARCHAR") && tokens.accept("RAW") ? Kind.LONG_RAW : Kind.LONG);
            case "TIMESTAMP" -> timestamp();
            case "INTERVAL" -> interval();
            case "BOOLEAN", "BOOL" -> OracleType.of(Kind.BOOLEAN);
            case "VECTOR" -> vector();
            case "JSON" -> {
                if (tokens.peek().is("(")) {
                    tokens.skip();
                }
                yield OracleType.of(Kind.JSON);
            }
            case "BINARY_FLOAT", "BINARY_DOUBLE", "DATE", "CLOB", "NCLOB", "BLOB", "BFILE", "ROWID", "XMLTYPE" ->
                OracleType.of(Kind.valueOf(word));
            default -> throw tokens.fault(start, "not an Oracle type that can be read");
        };
    }

    private OracleType number(int defaultScale) {
        int precision = UNSPECIFIED;
        int scale = defaultScale;
        if (tokens.accept("(")) {
            if (!tokens.accept("*")) {
                precision = tokens.integer("a precision", 1, ColumnType.Decimal.MAX_PRECISION);
                scale = 0;
            }
            if (tokens.accept(",")) {
                scale = tokens.integer("a scale", -84, 127);
            }
            tokens.expect(")");
        }
        return OracleType.of(Kind.NUMBER, precision, scale);
    }

    private OracleType nationalText() {
        return text(tokens.accept("VARYING") ? Kind.NVARCHAR2 : Kind.NCHAR);
    }

    private OracleType text(Kind kind) {
        boolean national = kind == Kind.NCHAR || kind == Kind.NVARCHAR2;
        if (!tokens.accept("(")) {
            return OracleType.sized(kind, kind == Kind.CHAR || kind == Kind.NCHAR ? 1 : UNSPECIFIED, national);
        }
        int length = tokens.integer("a length", 1, MAX_LENGTH);
        boolean characters = !tokens.accept("BYTE") && tokens.accept("CHAR");
        tokens.expect(")");
        return OracleType.sized(kind, length, characters || national);
    }

    private OracleType timestamp() {
        int digits = optional("fractional digits", 0, 9);
        Kind kind = Kind.TIMESTAMP;
        if (tokens.accept("WITH")) {
            kind = tokens.accept("LOCAL") ? Kind.TIMESTAMP_WITH_LOCAL_TIME_ZONE : Kind.TIMESTAMP_WITH_TIME_ZONE;
            tokens.expect("TIME", "ZONE");
        }
        return OracleType.of(kind, UNSPECIFIED, digits);
    }

    private OracleType interval() {
        boolean years = tokens.accept("YEAR");
        if (!years && !tokens.accept("DAY")) {
            throw tokens.fault("expected YEAR TO MONTH or DAY TO SECOND");
        }
        int leading = optional("a precision", 0, 9);
        tokens.expect("TO", years ? "MONTH" : "SECOND");
        return years
                ? OracleType.of(Kind.INTERVAL_YEAR_TO_MONTH, leading, UNSPECIFIED)
                : OracleType.of(Kind.INTERVAL_DAY_TO_SECOND, leading, optional("fractional digits", 0, 9));
    }

    /** Each value states its own dimensions and whether it is sparse, so only the format is kept. */
    private OracleType vector() {
        VectorFormat format = null;
        if (tokens.accept("(")) {
            if (!tokens.accept("*")) {
                tokens.integer("a dimension count", 1, MAX_DIMENSIONS);
            }
            if (tokens.accept(",") && !tokens.accept("*")) {
                format = vectorFormat();
            }
            if (tokens.accept(",") && !tokens.accept("*") && !tokens.accept("SPARSE")) {
                tokens.expect("DENSE");
            }
            tokens.expect(")");
        }
        return OracleType.vector(format);
    }

    private VectorFormat vectorFormat() {
        for (VectorFormat format : VectorFormat.values()) {
            if (tokens.accept(format.name())) {
                return format;
            }
        }
        throw tokens.fault("expected FLOAT32, FLOAT64, INT8, BINARY or *");
    }

    private int optional(String what, int min, int max) {
        if (!tokens.accept("(")) {
            return UNSPECIFIED;
        }
        int value = tokens.integer(what, min, max);
        tokens.expect(")");
        return value;
    }
}
