package io.github.unrman.decoder.ddl;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Oracle's rules for names: one that is not quoted means its upper case. */
public final class Identifiers {
    private static final Set<String> RESERVED = Set.of("""
            ACCESS ADD ALL ALTER AND ANY AS ASC AUDIT BETWEEN BY CHAR CHECK CLUSTER COLUMN COMMENT COMPRESS CONNECT
            CREATE CURRENT DATE DECIMAL DEFAULT DELETE DESC DISTINCT DROP ELSE EXCLUSIVE EXISTS FILE FLOAT FOR FROM
            GRANT GROUP HAVING IDENTIFIED IMMEDIATE IN INCREMENT INDEX INITIAL INSERT INTEGER INTERSECT INTO IS
            LEVEL LIKE LOCK LONG MAXEXTENTS MINUS MLSLABEL MODE MODIFY NOAUDIT NOCOMPRESS NOT NOWAIT NULL NUMBER OF
            OFFLINE ON ONLINE OPTION OR ORDER PCTFREE PRIOR PUBLIC RAW RENAME RESOURCE REVOKE ROW ROWID ROWNUM ROWS
            SELECT SESSION SET SHARE SIZE SMALLINT START SUCCESSFUL SYNONYM SYSDATE TABLE THEN TO TRIGGER UID UNION
            UNIQUE UPDATE USER VALIDATE VALUES VARCHAR VARCHAR2 VIEW WHENEVER WHERE WITH CONSTRAINT
            """.split("\\s"));

    private Identifiers() {}

    /**
     * The parts of a dotted name, as the dictionary spells them.
     *
     * @throws Refusal of usage, if the text is not a name
     */
    public static List<String> parse(String text) {
        Tokens tokens = new Tokens(text);
        List<String> parts = parts(tokens);
        tokens.expectEnd("a name with blanks or signs in it needs double quotes");
        return parts;
    }

    /** A name as it must be typed. */
    public static String quote(String name) {
        boolean plain = !name.isEmpty()
                && Character.isLetter(name.codePointAt(0))
                && name.codePoints().allMatch(Lexer::isWordPart)
                && name.equals(Lexer.upperCase(name))
                && !RESERVED.contains(name);
        return plain ? name : '"' + name + '"';
    }

    static List<String> parts(Tokens tokens) {
        List<String> parts = new ArrayList<>();
        do {
            parts.add(tokens.name("a name, which starts with a letter or is in double quotes"));
        } while (tokens.accept("."));
        return List.copyOf(parts);
    }
}
