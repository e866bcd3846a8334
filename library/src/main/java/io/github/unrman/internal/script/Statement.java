package io.github.unrman.internal.script;

import io.github.unrman.internal.query.Operand;
import io.github.unrman.internal.text.ValueText;
import io.github.unrman.model.Column;
import io.github.unrman.model.ColumnType;
import io.github.unrman.model.OracleType.Kind;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.ZonedText;
import io.github.unrman.model.batch.ColumnVector;
import io.github.unrman.model.batch.Parts;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/**
 * One statement for SQL*Plus, in ASCII, with literals that no NLS setting changes. A value that is too long for a
 * literal is first built up in a variable.
 */
final class Statement {
    /** With one more piece, a line stays within the 2,499 characters that SQL*Plus 11 reads. */
    private static final int LINE_CHARACTERS = 200;

    private static final int PIECE_CHARACTERS = 200;
    private static final int PIECE_HEX_DIGITS = 2000;
    /** SQL's limit on a string. A national one takes two bytes for each character, and so may a LOB's text. */
    private static final int STRING_BYTES = 4000;
    /** A larger block of PL/SQL may not compile. */
    private static final int PIECES_PER_BLOCK = 100;

    /** SQL takes no more arguments in a call. PL/SQL does, as long as the block stays small enough to compile. */
    private static final int SQL_ARGUMENTS = 999;

    private static final int MOST_ELEMENTS = 30_000;

    private final StringBuilder declarations = new StringBuilder();
    private int collections;
    private final StringBuilder preparation = new StringBuilder();
    private final StringBuilder text = new StringBuilder();
    private int lineStart;
    private int variables;
    private boolean ofOneRow;

    /** Adds words, on a new line if this one is full. No line may be empty, or end in a hyphen or a semicolon. */
    Statement add(String words) {
        if (text.length() - lineStart > LINE_CHARACTERS) {
            text.append('\n');
            lineStart = text.length();
        }
        text.append(words);
        return this;
    }

    Statement value(Column column, ValueText spelling, ColumnVector vector, int row) {
        if (vector.nulls()[row]) {
            return add("NULL");
        }
        String value = column.isNested() ? "" : spelling.text(vector, row);
        return switch (column.oracleType().kind()) {
            case NUMBER, FLOAT -> add(finite(column, value));
            case BINARY_FLOAT -> add(floating(value, "BINARY_FLOAT_", "f"));
            case BINARY_DOUBLE -> add(floating(value, "BINARY_DOUBLE_", "d"));
            case BOOLEAN -> add(value.equals("true") ? "TRUE" : "FALSE");
            case DATE, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> {
                boolean utc = column.type() instanceof ColumnType.Timestamp time && time.utc();
                yield add(new Operand.Time(OracleSyntax.time(column, vector, row, value), utc).toString());
            }
            case TIMESTAMP_WITH_TIME_ZONE -> {
                ZonedText zoned = ZonedText.parse(value);
                yield add("(" + new Operand.Time(zoned.inUtc(), true) + " AT TIME ZONE '" + zoned.zone() + "')");
            }
            case INTERVAL_YEAR_TO_MONTH ->
                add("INTERVAL '" + OracleSyntax.yearsAndMonths(value) + "' YEAR(9) TO MONTH");
            case INTERVAL_DAY_TO_SECOND ->
                add("INTERVAL '" + OracleSyntax.daysAndTime(value) + "' DAY(9) TO SECOND(9)");
            case RAW, LONG_RAW, BLOB -> bytes(value, column.oracleType().kind());
            case VARCHAR2, CHAR, NVARCHAR2, NCHAR, ROWID, UROWID ->
                string(value, column.oracleType().national(), false);
            case CLOB, NCLOB, LONG -> string(value, column.oracleType().national(), true);
            case XMLTYPE -> add("XMLTYPE(").string(value, false, true).add(")");
            case JSON -> add("JSON(").string(value, false, true).add(")");
            case VECTOR -> add("TO_VECTOR(").string(value, false, true).add(", *, " + vectorFormat(column) + ")");
            case BFILE ->
                add("BFILENAME(")
                        .string(value.substring(0, value.indexOf('/')), false, false)
                        .add(", ")
                        .string(value.substring(value.indexOf('/') + 1), false, false)
                        .add(")");
            case OBJECT -> constructed(new Parts(column).unpack(vector, row, row + 1), 0);
        };
    }

    /** Makes it fail unless it changes exactly one row. */
    Statement ofOneRow() {
        ofOneRow = true;
        return this;
    }

    /** The statement with all that must run before and after it. */
    @Override
    public String toString() {
        StringBuilder all = new StringBuilder(preparation)
                .append(collections > 0 ? "DECLARE\n" + declarations : "")
                .append(ofOneRow || collections > 0 ? "BEGIN\n" : "")
                .append(text)
                .append(";\n");
        if (ofOneRow) {
            all.append(
                    "IF SQL%ROWCOUNT <> 1 THEN RAISE_APPLICATION_ERROR(-20001, 'The row has changed since'); END IF;\n");
        }
        all.append(ofOneRow || collections > 0 ? "END;\n/\n" : "");
        for (int variable = 1; variable <= variables; variable++) {
            all.append("BEGIN\nDBMS_LOB.FREETEMPORARY(:lob" + variable + ");\nEND;\n/\n");
        }
        return all.toString();
    }

    static String finite(Column column, String number) {
        if (number.endsWith("Infinity")) {
            throw Refusal.of(
                    Reason.BAD_VALUE, "column " + column.name() + ": Oracle has no literal for an infinite NUMBER");
        }
        return number;
    }

    private Statement constructed(Parts parts, int index) {
        Column column = parts.column();
        if (parts.isNull(index)) {
            return add("NULL");
        } else if (parts.isLeaf()) {
            return value(column, ValueText.of(column), parts.vector(), index);
        }
        String type = Objects.requireNonNull(column.oracleType().userType()).constructor();
        int count = parts.isArray() ? parts.length(index) : parts.memberCount();
        if (count > MOST_ELEMENTS) {
            throw Refusal.of(
                    Reason.LIMIT_EXCEEDED,
                    "a value of " + type + " has more than the " + MOST_ELEMENTS + " elements that a script can hold",
                    Remedy.other("Load the table through JDBC instead"));
        }
        int start = add("").text.length();
        add(type + "(");
        for (int i = 0; i < count; i++) {
            add(i == 0 ? "" : ", ")
                    .constructed(
                            parts.member(parts.isArray() ? 0 : i), parts.isArray() ? parts.start(index) + i : index);
        }
        add(")");
        if (count <= SQL_ARGUMENTS) {
            return this;
        }
        String variable = "unrman$" + ++collections;
        declarations
                .append(variable + " " + type + " := ")
                .append(text, start, text.length())
                .append(";\n");
        text.setLength(start);
        lineStart = text.lastIndexOf("\n") + 1;
        return add(variable);
    }

    private static String floating(String value, String constant, String suffix) {
        return switch (value) {
            case "NaN" -> constant + "NAN";
            case "Infinity" -> constant + "INFINITY";
            case "-Infinity" -> "-" + constant + "INFINITY";
            default -> value + suffix;
        };
    }

    private static String vectorFormat(Column column) {
        return switch (((ColumnType.ListOf) column.type()).element()) {
            case FLOAT -> "FLOAT32";
            case INT8 -> "INT8";
            case UINT8 -> "BINARY";
            default -> "FLOAT64";
        };
    }

    private Statement bytes(String hex, Kind kind) {
        List<String> pieces = pieces(hex, PIECE_HEX_DIGITS, piece -> "'" + piece + "'");
        if (hex.isEmpty()) {
            return add("EMPTY_BLOB()");
        } else if (hex.length() <= STRING_BYTES) {
            return add("HEXTORAW(").joined(pieces).add(")");
        }
        String variable = variable("BLOB", pieces, piece -> "TO_BLOB(HEXTORAW(" + piece + "))");
        return add(kind == Kind.RAW ? whole(variable) : variable);
    }

    private Statement string(String value, boolean national, boolean lob) {
        List<String> pieces = pieces(value, PIECE_CHARACTERS, piece -> literal(piece, national));
        int bytes = value.getBytes(StandardCharsets.UTF_8).length;
        if (value.isEmpty()) {
            return add(lob ? "EMPTY_CLOB()" : "NULL");
        } else if ((national ? 2 * value.length() : lob ? 2 * bytes : bytes) <= STRING_BYTES) {
            return joined(pieces);
        }
        String type = national ? "NCLOB" : "CLOB";
        String variable = variable(type, pieces, piece -> "TO_" + type + "(" + piece + ")");
        return add(lob ? variable : whole(variable));
    }

    /** The content of a variable, as a string of the greatest length. */
    private static String whole(String variable) {
        return "DBMS_LOB.SUBSTR(" + variable + ", 32767, 1)";
    }

    private Statement joined(List<String> pieces) {
        for (int i = 0; i < pieces.size(); i++) {
            add((i == 0 ? "" : " || ") + pieces.get(i));
        }
        return this;
    }

    private String variable(String type, List<String> pieces, UnaryOperator<String> conversion) {
        String name = "lob" + ++variables;
        preparation.append(
                "VARIABLE " + name + " " + type + "\nBEGIN\nDBMS_LOB.CREATETEMPORARY(:" + name + ", TRUE);\n");
        for (int i = 0; i < pieces.size(); i++) {
            preparation.append(i > 0 && i % PIECES_PER_BLOCK == 0 ? "END;\n/\nBEGIN\n" : "");
            preparation.append("DBMS_LOB.APPEND(:" + name + ", " + conversion.apply(pieces.get(i)) + ");\n");
        }
        preparation.append("END;\n/\n");
        return ":" + name;
    }

    private static List<String> pieces(String value, int length, UnaryOperator<String> literal) {
        List<String> pieces = new ArrayList<>();
        for (int from = 0; from < value.length(); ) {
            int to = Math.min(value.length(), from + length);
            to -= to < value.length() && Character.isLowSurrogate(value.charAt(to)) ? 1 : 0;
            pieces.add(literal.apply(value.substring(from, to)));
            from = to;
        }
        return pieces;
    }

    /** Joined to a national string, other text would take its lower limit; hence TO_CHAR. */
    private static String literal(String piece, boolean national) {
        if (piece.chars().allMatch(Statement::isPlain)) {
            return "'" + piece.replace("'", "''") + "'";
        }
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < piece.length(); i++) {
            char c = piece.charAt(i);
            escaped.append(
                    c == '\''
                            ? "''"
                            : isPlain(c) && c != '\\'
                                    ? String.valueOf(c)
                                    : "\\" + HexFormat.of().withUpperCase().toHexDigits(c));
        }
        return national ? "UNISTR('" + escaped + "')" : "TO_CHAR(UNISTR('" + escaped + "'))";
    }

    private static boolean isPlain(int c) {
        return c >= ' ' && c <= '~' && c != '&';
    }
}
