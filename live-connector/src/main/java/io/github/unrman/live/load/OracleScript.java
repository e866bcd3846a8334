package io.github.unrman.live.load;

import io.github.unrman.decoder.ddl.Token;
import io.github.unrman.decoder.ddl.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Cuts a script as SQL*Plus does: SQL ends at a semicolon, and anything at a slash on a line of its own. */
final class OracleScript {
    private static final Pattern PL_SQL =
            Pattern.compile("(?i)(BEGIN|DECLARE|CREATE\\s+(OR\\s+REPLACE\\s+)?((NON)?EDITIONABLE\\s+)?"
                    + "(PROCEDURE|FUNCTION|PACKAGE|TRIGGER|TYPE))\\b|<<");
    private static final Pattern LONE_SLASH = Pattern.compile("(?m)[ \\t]*/[ \\t]*\\r?$");

    private OracleScript() {}

    static List<String> statements(String script) {
        List<String> statements = new ArrayList<>();
        for (Tokens tokens = new Tokens(script); !tokens.atEnd(); tokens.take()) {
            int start = tokens.peek().start();
            boolean plSql =
                    PL_SQL.matcher(script).region(start, script.length()).lookingAt();
            while (!tokens.atEnd() && !ends(script, tokens.peek(), plSql)) {
                tokens.take();
            }
            String statement = script.substring(start, tokens.peek().start()).strip();
            if (!statement.isEmpty() && !statement.equals("/")) {
                statements.add(statement);
            }
        }
        return statements;
    }

    private static boolean ends(String script, Token token, boolean plSql) {
        if (!token.is("/")) {
            return !plSql && token.is(";");
        }
        int line = script.lastIndexOf('\n', token.start()) + 1;
        return LONE_SLASH.matcher(script).region(line, script.length()).lookingAt();
    }
}
