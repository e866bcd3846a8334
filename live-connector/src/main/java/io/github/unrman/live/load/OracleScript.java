package io.github.unrman.live.load;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script as SQL*Plus does: SQL ends at a semicolon, and anything at a slash on a line of its own. */
final class OracleScript {
    private static final String COMMENT = "--[^\\n]*+|/\\*.*?\\*/";
    private static final Pattern BLANK = Pattern.compile("(?s)(?:\\s++|" + COMMENT + ")*+");
    private static final Pattern PL_SQL =
            Pattern.compile("(?i)(BEGIN|DECLARE|CREATE\\s+(OR\\s+REPLACE\\s+)?((NON)?EDITIONABLE\\s+)?"
                    + "(PROCEDURE|FUNCTION|PACKAGE|TRIGGER|TYPE))\\b|<<");
    /** The two ends, and all that may hide one. */
    private static final Pattern MARK = Pattern.compile(
            "(?ms)(?<slash>^[ \\t]*/[ \\t]*\\r?$)|(?<semicolon>;)|" + COMMENT
                    + "|\\b[nN]?[qQ]'(?:\\[.*?]|\\{.*?}|\\(.*?\\)|<.*?>|(?<quote>.).*?\\k<quote>)'|'[^']*+'|\"[^\"]*+\"");

    private OracleScript() {}

    static List<String> statements(String script) {
        List<String> statements = new ArrayList<>();
        Matcher mark = MARK.matcher(script);
        for (int start = skipBlanks(script, 0); start < script.length(); ) {
            boolean plSql =
                    PL_SQL.matcher(script).region(start, script.length()).lookingAt();
            boolean found = mark.find(start);
            while (found && mark.group("slash") == null && (plSql || mark.group("semicolon") == null)) {
                found = mark.find();
            }
            String statement = script.substring(start, found ? mark.start() : script.length())
                    .strip();
            if (!statement.isEmpty() && !statement.equals("/")) {
                statements.add(statement);
            }
            start = found ? skipBlanks(script, mark.end()) : script.length();
        }
        return statements;
    }

    private static int skipBlanks(String script, int from) {
        Matcher blank = BLANK.matcher(script).region(from, script.length());
        return blank.lookingAt() ? blank.end() : from;
    }
}
