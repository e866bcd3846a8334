package io.github.unrman.decoder.ddl;

import io.github.unrman.model.schema.ObjectName;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Names, strings and statements as a SQL*Plus script must spell them, whatever they contain. */
public final class SqlText {
    /** SQL*Plus acts on such lines by itself, wherever in a statement they are, or cuts them short. */
    private static final Pattern BREAKS_ANY = Pattern.compile("(?m)^[ \\t]*([/.][ \\t]*$|[#@])|^.{2400}");
    /** Outside PL/SQL, a line that ends so also ends the statement or joins the next line. */
    private static final Pattern BREAKS_SQL = Pattern.compile("(?m)[;-][ \\t]*$");

    private static final Pattern PIECE = Pattern.compile("\\p{Cntrl}|\\P{Cntrl}{1,500}");

    private SqlText() {}

    public static String name(String name) {
        return Identifiers.quote(name.replace("\"", "\"\""));
    }

    public static String name(ObjectName name) {
        return (name.owner().isEmpty() ? "" : name(name.owner()) + ".") + name(name.name());
    }

    public static String names(List<String> names) {
        return names.stream().map(SqlText::name).collect(Collectors.joining(", ", "(", ")"));
    }

    public static String string(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Users' SQL, made safe to follow on its line although it may end in a comment. */
    static String expression(String text) {
        return text.substring(text.lastIndexOf('\n') + 1).contains("--") ? text + "\n" : text;
    }

    /** One line of comment. */
    public static String comment(String text) {
        return "-- " + text.replaceAll("[\\p{Cc}\\u2028\\u2029]+", " ").replaceAll("[-;\\s]+$", "");
    }

    /** A statement with its terminator. One whose lines SQL*Plus would misread goes in as a string, in short lines. */
    public static String terminated(String statement, boolean plSql) {
        if (!BREAKS_ANY.matcher(statement).find()
                && (plSql || !BREAKS_SQL.matcher(statement).find())) {
            return plSql ? statement + "\n/" : expression(statement) + ";";
        }
        return PIECE.matcher(statement)
                .results()
                .map(piece -> piece.group().matches("\\p{Cntrl}")
                        ? "CHR(" + (int) piece.group().charAt(0) + ")"
                        : string(piece.group()))
                .collect(Collectors.joining("\n  || ", "BEGIN EXECUTE IMMEDIATE TO_CLOB(' ')\n  || ", ";\nEND;\n/"));
    }
}
