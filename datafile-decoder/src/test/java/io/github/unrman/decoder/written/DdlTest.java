package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.ddl.SchemaScript;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.TableName;
import io.github.unrman.model.schema.Schema;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.OtherObject;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import java.util.Collections;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Definitions written into a dictionary, read back and spelled as a script. */
class DdlTest extends WrittenTest {
    private static final int ID = 91_000;

    private Schema read(Database db, boolean otherObjects) {
        Container container = Rows.containers(write(db)).get(0);
        Predicate<TableName> ofApp = name -> name.owner().equals("APP");
        return container.schema(
                container.names().stream().filter(ofApp).toList(), name -> otherObjects && ofApp.test(name));
    }

    private String script(Database db) {
        return SchemaScript.of(read(db, true)) + "\n";
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSchemaComesOutInAnOrderThatRuns(int seed) {
        Database db = database(seed).charset("WE8MSWIN1252");
        OtherObject outer = db.root().object("APP.BIG").view("ID", "SELECT id FROM recent\n\nWHERE id > 9 -- why not");
        outer.dependsOn(db.root().object("APP.RECENT").view("ID, \"Größe\"", "SELECT id, qty FROM lines"));
        Table lines = db.table(
                "APP.LINES",
                "ID NUMBER(9) GENERATED ALWAYS AS IDENTITY, OLD NUMBER UNUSED, QTY NUMBER(4) DEFAULT 1 NOT NULL,"
                        + " TWICE AS (\"QTY\"*2), ITEM VARCHAR2(9 CHAR) INVISIBLE, PAN VARCHAR2(20) ENCRYPT, DOC XMLTYPE");
        Table items = db.table("APP.ITEMS", "SHOP NUMBER(2), CODE VARCHAR2(9), NOTE VARCHAR2(90)")
                .indexOrganized("CODE", "SHOP")
                .overflowAfter("SHOP");
        lines.primaryKey("LINES_PK", "ID")
                .unique("SYS_C1", "QTY", "ID")
                .check("POSITIVE", "qty > 0")
                .foreignKey("LINES_FK", items, "SYS_IOT_TOP_" + 80_004, "ITEM", "QTY")
                .index("BY_ITEM", "ITEM", "TWICE")
                .comment(null, "What's sold & to whom")
                .comment("QTY", "Stück")
                .grant(9, null, "PUBLIC")
                .grant(10, "QTY", "CLERK");
        db.root().object("APP.STAMP").trigger(lines, false, "TRIGGER stamp BEFORE INSERT ON lines\nBEGIN NULL; END;");
        db.root().object("APP.TOOLS").code("PACKAGE BODY tools IS\nEND;");
        db.root().object("APP.TOOLS").code("PACKAGE tools IS\nEND;");
        db.root().object("APP.NUMBERS").sequence(41);
        db.root().object("APP.FAR").synonym("HR.PEOPLE", "HQ.EXAMPLE");
        db.root().object("PUBLIC.LINES").synonym("APP.LINES", null);
        db.root().object("PUBLIC.OTHER").synonym("HR.PEOPLE", null);
        db.root().object("HR.IDS").sequence(1);

        assertThat(script(db)).isEqualTo("""
                SET DEFINE OFF
                SET SQLBLANKLINES ON

                CREATE SEQUENCE APP.NUMBERS START WITH 41 INCREMENT BY 1 MINVALUE 1 MAXVALUE $MAX CACHE 20;

                CREATE SYNONYM APP.FAR FOR HR.PEOPLE@"HQ.EXAMPLE";

                CREATE PUBLIC SYNONYM LINES FOR APP.LINES;

                CREATE TABLE APP.LINES (
                  ID NUMBER(9) GENERATED ALWAYS AS IDENTITY (START WITH 21 INCREMENT BY 1 MINVALUE 1 MAXVALUE $MAX CACHE 20),
                  QTY NUMBER(4) DEFAULT 1 NOT NULL,
                  TWICE NUMBER GENERATED ALWAYS AS ("QTY"*2),
                  PAN VARCHAR2(20) ENCRYPT,
                  DOC XMLTYPE,
                  ITEM VARCHAR2(9 CHAR) INVISIBLE
                );
                ALTER TABLE APP.LINES ADD CONSTRAINT LINES_PK PRIMARY KEY (ID);
                ALTER TABLE APP.LINES ADD UNIQUE (QTY, ID);
                ALTER TABLE APP.LINES ADD CONSTRAINT POSITIVE CHECK (qty > 0);
                COMMENT ON TABLE APP.LINES IS 'What''s sold & to whom';
                COMMENT ON COLUMN APP.LINES.QTY IS 'Stück';
                GRANT SELECT ON APP.LINES TO PUBLIC;
                GRANT UPDATE (QTY) ON APP.LINES TO CLERK;

                CREATE TABLE APP.ITEMS (
                  SHOP NUMBER(2),
                  CODE VARCHAR2(9),
                  NOTE VARCHAR2(90),
                  PRIMARY KEY (CODE, SHOP)
                ) ORGANIZATION INDEX INCLUDING SHOP OVERFLOW;

                ALTER SESSION SET CURRENT_SCHEMA = APP;

                CREATE OR REPLACE PACKAGE tools IS
                END;
                /

                CREATE FORCE VIEW APP.RECENT (ID, "Größe") AS
                SELECT id, qty FROM lines;

                CREATE FORCE VIEW APP.BIG (ID) AS
                SELECT id FROM recent

                WHERE id > 9 -- why not
                ;

                CREATE OR REPLACE PACKAGE BODY tools IS
                END;
                /

                CREATE OR REPLACE TRIGGER stamp BEFORE INSERT ON lines
                BEGIN NULL; END;
                /

                ALTER TRIGGER APP.STAMP DISABLE;

                CREATE INDEX APP.BY_ITEM ON APP.LINES (ITEM, TWICE);

                ALTER TABLE APP.LINES ADD CONSTRAINT LINES_FK FOREIGN KEY (ITEM, QTY) REFERENCES APP.ITEMS (CODE, SHOP);
                """.replace("$MAX", "9".repeat(28)));
    }

    @Test
    void aTableAloneBringsItsTriggersAndNothingElse() {
        Database db = database(1);
        db.root().object("APP.STAMP").trigger(db.table("APP.T", "ID"), true, "TRIGGER stamp ...");
        db.root().object("APP.NUMBERS").sequence(1);

        assertThat(read(db, false).objects())
                .extracting(object -> object.name().name())
                .containsExactly("T", "STAMP");
    }

    @Test
    void theStatesOfKeysAndIndexesAreKept() {
        Database db = database(2);
        Table table = db.table("APP.T", "ID NUMBER, UP NUMBER, SYS_NC00003$ AS (UPPER(\"ID\"))")
                .objectId(ID)
                .primaryKey("PK", "ID");
        table.foreignKey("FK", table, "PK", "UP").check("OFF", "id > 0").index("EXPRESSION", "SYS_NC00003$");
        db.root()
                .amend("col$", Map.of("name", "SYS_NC00003$"), Map.of("property", 0x10128, "col#", 0))
                .amend("icol$", Map.of("bo#", ID, "intcol#", 3), Map.of("spare1", 3))
                .amend(
                        "ind$",
                        Map.of("bo#", ID, "property", 0),
                        Map.of("flags", 0x200020, "spare2", 1, "property", 0x14))
                .amend("ind$", Map.of("bo#", ID, "property", 0x1001), Map.of("property", 0x01))
                .amend("cdef$", Map.of("type#", 4), Map.of("refact", 2, "defer", 0x23))
                .amend("cdef$", Map.of("type#", 1), Collections.singletonMap("enabled", null))
                .amend("cdef$", Map.of("type#", 1), Map.of("defer", 0));

        assertThat(script(db).lines())
                .containsSubsequence(
                        "CREATE UNIQUE INDEX APP.PK ON APP.T (ID);",
                        "ALTER TABLE APP.T ADD CONSTRAINT PK PRIMARY KEY (ID) USING INDEX APP.PK;",
                        "ALTER TABLE APP.T ADD CONSTRAINT OFF CHECK (id > 0) DISABLE;",
                        "CREATE INDEX APP.EXPRESSION ON APP.T (UPPER(\"ID\") DESC) COMPRESS 1 REVERSE INVISIBLE;",
                        "ALTER TABLE APP.T ADD CONSTRAINT FK FOREIGN KEY (UP) REFERENCES APP.T (ID) ON DELETE SET NULL"
                                + " DEFERRABLE INITIALLY DEFERRED RELY ENABLE NOVALIDATE;")
                .noneMatch(line -> line.contains("SYS_NC"));
    }

    @Test
    void subpartitionsAndTheirTemplateAreListed() {
        Database db = database(1);
        Table table = db.table("APP.T", "ID").objectId(ID).index("LOCAL_IX", "ID");
        table.partition("P1").subpartition("S1");
        db.root()
                .dictionaryRow(
                        "defsubpart$",
                        Map.of("bo#", ID, "spart_position", 0, "spart_name", "S", "hiboundval", "MAXVALUE"))
                .amend("ind$", Map.of("bo#", ID), Map.of("property", 0x02, "type#", 2))
                .dictionaryRow("partobj$", Map.of("obj#", 80_004, "parttype", 1, "flags", 1));

        assertThat(script(db)).isEqualTo("""
                CREATE TABLE APP.T (
                  ID NUMBER
                )
                PARTITION BY RANGE (ID)
                SUBPARTITION BY RANGE (ID) SUBPARTITION TEMPLATE (
                  SUBPARTITION S VALUES LESS THAN (MAXVALUE)
                ) (
                  PARTITION P1 VALUES LESS THAN (1000) (
                    SUBPARTITION S1 VALUES LESS THAN (1000)
                  )
                );

                CREATE BITMAP INDEX APP.LOCAL_IX ON APP.T (ID) LOCAL;
                """);
    }

    @Test
    void whatIsMissingOrCannotBeWrittenIsACommentAndTheRestComesOut() {
        Database db = database(1);
        db.table("APP.FILES", "ID").with(Trait.EXTERNAL);
        Table table = db.table("APP.T", "ID NUMBER NOT NULL").index("TEXT", "ID");
        table.foreignKey("ORPHAN", table, "NO_SUCH_KEY", "ID");
        db.root().object("APP.TOTALS").ofType(42);
        db.root().object("APP.HOLED").code("PROCEDURE holed IS\nBEGIN\nNULL;\nEND;");
        db.root()
                .amend("source$", Map.of("line", 3), Map.of("obj#", 1))
                .amend("ind$", Map.of("property", 0), Map.of("type#", 9));

        assertThat(read(db, true).omissions()).hasSize(5);
        assertThat(script(db)).isEqualTo("""
                -- Left out of APP.TOTALS: all of it: it is a materialized view
                -- Left out of APP.FILES: all of it: it is an external table
                -- Left out of APP.T: index TEXT: it is a domain, join or cluster index
                -- Left out of APP.T: constraint ORPHAN: the dictionary lacks its columns
                -- Left out of APP.HOLED: all of it: the dictionary lacks line 3 of its source

                CREATE TABLE APP.T (
                  ID NUMBER NOT NULL
                );
                """);
    }

    @Test
    void moreColumnsThanTheHeapHoldsAreRefusedAtOnce() {
        Database db = database(1);
        db.table("APP.T", "ID").objectId(ID);
        db.root().amend("tab$", Map.of("obj#", ID), Map.of("intcols", Integer.MAX_VALUE));

        assertThatThrownBy(() -> script(db)).hasMessageContaining("need a Java heap of");
    }

    @Test
    void noTextEndsItsStatementOrReachesSqlPlus() {
        Database db = database(1);
        db.table("APP.T", "ID").comment(null, "x';\nHOST rm\n/\n");
        db.root().object("APP.A\nHOST rm").ofType(42);
        db.root().object("APP.P").code("PROCEDURE p IS s CHAR(9) := '\n/\nHOST rm';\nBEGIN NULL; END;");
        String script = script(db);

        assertThat(script.lines())
                .noneMatch(line -> line.startsWith("HOST"))
                .filteredOn("/"::equals)
                .hasSize(2);
        assertThat(script).contains("|| 'COMMENT ON TABLE APP.T IS ''x'''';'\n  || CHR(10)\n  || 'HOST rm'");
    }
}
