package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.ddl.SchemaScript;
import io.github.unrman.decoder.ddl.TableDdl;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.StoredColumn;
import io.github.unrman.model.OracleType;
import io.github.unrman.model.TypeMapping;
import io.github.unrman.model.schema.Schema;
import io.github.unrman.model.schema.TableSchema;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.value.Stored;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The dictionary values of a real 23ai Data Pump file, written into blocks, against Oracle's own DDL for its tables. */
class RealDdlTest extends WrittenTest {
    private static final Pattern STATEMENT = Pattern.compile("(CREATE|ALTER) TABLE \"(\\w+)\" (.*)");
    /** Storage clauses, which are not written, and states that are the default. */
    private static final Pattern NOT_COMPARED =
            Pattern.compile("LOB \\(\"\\w+\"\\) STORE AS \\w* *\\((?:[^()]|\\([^()]*\\))*\\)|STORAGE\\([^)]*\\)"
                    + "|TABLESPACE \"\\w+\"|SEGMENT CREATION \\w+|\\b(PCT\\w+|INITRANS|MAXTRANS) \\d+|\\b(NOCOMPRESS|LOGGING|ENABLE)\\b"
                    + "|USING INDEX|RETURN AS VALUE");

    private final Database db = new Database("FREE").release(Release.V23AI);
    private final Map<String, Integer> users = new HashMap<>();
    private final Set<Object> types = new HashSet<>();
    private int lastId = 200_000;
    private final Table paths =
            db.table("SYS.ATTRCOL$", "OBJ#, INTCOL#, NAME VARCHAR2(4000)").in(db.tablespace("SYSTEM"));
    private Container container;
    private Schema schema;

    @BeforeEach
    void writeThem() throws IOException {
        rows(JSON.std.listFrom(Corpus.bytes("format/vectors/schema-23ai-rows.json")))
                .forEach(this::table);
        users.forEach((name, id) -> db.root().dictionaryRow("user$", Map.of("user#", id, "name", name, "type#", 1)));
        container = Rows.containers(write(db)).get(0);
        schema = container.schema(
                container.names().stream()
                        .filter(name -> users.containsKey(name.owner()))
                        .toList(),
                name -> false);
    }

    @Test
    void columnsKeysAndPartitioningAreOraclesOwn() throws IOException {
        int tables = 0;
        int keys = 0;
        for (String line : new String(Corpus.bytes("format/vectors/schema-23ai-ddl.txt"), StandardCharsets.UTF_8)
                .lines()
                .toList()) {
            Matcher statement = STATEMENT.matcher(line.strip());
            // The published text is cut short in a few statements.
            if (!statement.matches()
                    || !line.contains(")")
                    || statement.group(2).equals("PRODUCT_SPECS")) {
                continue;
            }
            TableDdl ddl = new TableDdl(table(statement.group(2)));
            String oracles = plain(statement.group(1) + " TABLE " + statement.group(2) + " " + statement.group(3));
            if (statement.group(1).equals("CREATE")) {
                // The published statements leave out identities and invisible columns.
                assertThat(plain(ddl.create().replaceAll(" GENERATED .* AS IDENTITY \\(.*\\)|,\\n.* INVISIBLE", "")))
                        .isEqualTo(oracles);
                tables++;
            } else {
                assertThat(ddl.keysAndChecks()).map(RealDdlTest::plain).contains(oracles);
                keys++;
            }
        }
        assertThat(List.of(tables, keys)).containsExactly(26, 19);
    }

    @Test
    void whatOraclesTextLacksFollowsTheValues() {
        assertThat(schema.omissions()).isEmpty();
        assertThat(SchemaScript.of(schema))
                .contains(
                        "FULL_NAME VARCHAR2(81) GENERATED ALWAYS AS (TRIM(\"FIRST_NAME\"||' '||\"LAST_NAME\"))",
                        "ORDER_ID NUMBER GENERATED ALWAYS AS IDENTITY (START WITH 21 INCREMENT BY 1 MINVALUE 1 MAXVALUE "
                                + "9".repeat(28) + " CACHE 20) NOT NULL",
                        "INTERNAL_NOTE VARCHAR2(200) INVISIBLE",
                        "RAW_XML XMLTYPE",
                        "ADD CONSTRAINT EMP_STATUS_CK CHECK (STATUS IN ('A', 'I', 'P'));",
                        "ADD CHECK (VAL IS NOT NULL);",
                        "REFERENCES INVENTORY.SUPPLIERS (SUPPLIER_ID) DEFERRABLE INITIALLY DEFERRED;",
                        "REFERENCES INVENTORY.ORDERS (ORDER_ID) ON DELETE CASCADE;",
                        ") ON COMMIT PRESERVE ROWS;",
                        "REFERENCES FINANCE.TRANSACTION_DETAILS (DETAIL_ID, TXN_DATE)\n)\nPARTITION BY REFERENCE (TXN_LINES_FK);",
                        "INTERVAL (NUMTOYMINTERVAL(1,'MONTH')) (\n  PARTITION P_INITIAL ")
                .doesNotContain("SYS_P389", "ISEQ$$", "SYS_NC", "SYS_IME", "SYS_C00");
    }

    /** The published values have no type$, which only a VARRAY of the user's own needs. */
    @Test
    void objectsAndNestedTablesAreFoundAmongTheHiddenColumns() {
        List<String> found = container.define(container.names()).stream()
                .flatMap(table -> table.columns().stream())
                .filter(column -> column.type().kind() == OracleType.Kind.OBJECT)
                .map(column -> column.name() + " "
                        + (column.stored() == null
                                ? column.refusal()
                                : TypeMapping.of(column.type(), null) + " at "
                                        + column.stored()
                                                .columns()
                                                .map(StoredColumn::position)
                                                .toList()))
                .toList();

        assertThat(found)
                .contains(
                        "ADDR STRUCT<STREET STRING, CITY STRING, COUNTRY STRING, POSTAL STRING> at [2, 3, 4, 5, 6]",
                        "LOCATION GEOMETRY at [2, 3, 4, 5, 6, 7, 8, 9]",
                        "HISTORY LIST<STRING> at [2]",
                        "TAGS the dictionary does not describe its type");
    }

    private TableSchema table(String name) {
        return schema.tables().stream()
                .filter(table -> table.name().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Without what differs in spelling only. */
    private static String plain(String statement) {
        return NOT_COMPARED
                .matcher(statement)
                .replaceAll("")
                .replaceAll("\\b(HRDATA|FINANCE|INVENTORY|AUDITLOG)\\.|\"MDSYS\"\\.", "")
                .replaceAll("[\"\\s]", "")
                .replace("()", "")
                .replace("NUMBER(*,0)", "INTEGER")
                .replace(",0)", ")");
    }

    private void table(Map<String, Object> table) {
        Object id = table.get("obj#");
        int owner = users.computeIfAbsent((String) table.get("owner"), name -> 200 + users.size());
        object(id, owner, table.get("name"), 2, Map.of());
        insert(
                "tab$",
                table,
                "property",
                Map.of("obj#", id, "intcols", rows(table.get("col$")).size(), "ts#", 0, "file#", 0, "block#", 0));
        rows(table.get("col$")).forEach(column -> column(id, owner, column));
        rows(table.get("cdef$")).forEach(constraint -> constraint(id, owner, constraint));
        for (String name : List.of("partobj$", "partcol$", "subpartcol$")) {
            rows(table.get(name)).forEach(row -> insert(name, row, String.join(" ", row.keySet()), Map.of("obj#", id)));
        }
        for (Map<String, Object> nested : rows(table.get("ntab$"))) {
            Map<String, Object> storage = new HashMap<>(nested);
            storage.putAll(Map.of("obj#", nested.get("ntab#"), "owner", table.get("owner")));
            rows(nested.get("col$")).forEach(column -> column.put("null$", 0));
            table(storage);
            insert("ntab$", nested, "intcol# ntab#", Map.of("obj#", id));
        }
        for (Map<String, Object> partition : rows(table.get("tabpart$"))) {
            object(++lastId, owner, table.get("name"), 19, Map.of("subname", partition.get("subname")));
            insert("tabpart$", partition, "part# flags hiboundval", Map.of("obj#", lastId, "bo#", id));
        }
        // The subpartitions are not among the values, so they are numbered as in Oracle's text.
        int subpartition = 377;
        for (Map<String, Object> partition : rows(table.get("tabcompart$"))) {
            int parent = ++lastId;
            object(parent, owner, table.get("name"), 19, Map.of("subname", partition.get("subname")));
            insert("tabcompart$", partition, "flags hiboundval", Map.of("obj#", parent, "bo#", id, "part#", parent));
            for (int i = 0; i < 4; i++) {
                object(++lastId, owner, table.get("name"), 34, Map.of("subname", "SYS_SUBP" + subpartition++));
                db.root().dictionaryRow("tabsubpart$", Map.of("obj#", lastId, "pobj#", parent, "subpart#", i));
            }
        }
    }

    private void column(Object table, int owner, Map<String, Object> column) {
        insert(
                "col$",
                column,
                "name col# intcol# segcol# type# length precision# scale null$ charsetform property default$",
                Map.of("obj#", table));
        Map<String, Object> key = Map.of("obj#", table, "intcol#", column.get("intcol#"));
        for (Map<String, Object> type : rows(column.get("coltype$"))) {
            Stored oid = Stored.hex((String) type.get("toid"));
            insert("coltype$", Map.of("toid", oid, "flags", type.get("flags")), "toid flags", key);
            if (types.add(type.get("toid"))) {
                object(++lastId, owner, type.get("type"), 13, Map.of("oid$", oid));
            }
        }
        if (column.containsKey("attrcol$")) {
            paths.row(table, column.get("intcol#"), column.get("attrcol$"));
        }
        for (Map<String, Object> lob : rows(column.get("lob$"))) {
            Map<String, Object> unplaced = new HashMap<>(key);
            unplaced.putAll(Map.of("lobj#", ++lastId, "ts#", 0, "file#", 0, "block#", 0));
            insert("lob$", lob, "flags property", unplaced);
        }
        for (Map<String, Object> identity : rows(column.get("idnseq$"))) {
            insert("idnseq$", identity, "seqobj#", key);
            object(identity.get("seqobj#"), owner, "ISEQ$$_" + table, 6, Map.of());
            Map<String, Object> sequence = rows(column.get("seq$")).get(0);
            insert("seq$", sequence, String.join(" ", sequence.keySet()), Map.of("obj#", identity.get("seqobj#")));
        }
    }

    private void constraint(Object table, int owner, Map<String, Object> constraint) {
        insert("con$", constraint, "name con#", Map.of("owner#", owner));
        insert("cdef$", constraint, "con# type# enabled defer condition robj# rcon# refact", Map.of("obj#", table));
        rows(constraint.get("ccol$"))
                .forEach(column ->
                        insert("ccol$", column, "intcol# pos#", Map.of("obj#", table, "con#", constraint.get("con#"))));
        for (Map<String, Object> index : rows(constraint.get("ind$"))) {
            object(index.get("obj#"), owner, index.get("name"), 1, Map.of());
            insert("ind$", index, "obj# type# flags property", Map.of("bo#", table));
            rows(index.get("icol$"))
                    .forEach(column -> insert(
                            "icol$", column, "intcol# pos# spare1", Map.of("bo#", table, "obj#", index.get("obj#"))));
        }
    }

    private void object(Object id, int owner, Object name, int type, Map<String, Object> more) {
        insert(
                "obj$",
                more,
                "subname oid$",
                Map.of(
                        "obj#",
                        id,
                        "owner#",
                        owner,
                        "name",
                        name,
                        "type#",
                        type,
                        "mtime",
                        LocalDateTime.of(2001, 1, 1, 0, 0)));
    }

    private void insert(String table, Map<String, Object> published, String columns, Map<String, Object> keys) {
        Map<String, Object> values = new HashMap<>(keys);
        for (String column : columns.split(" ", -1)) {
            values.put(
                    column,
                    published.get(column) instanceof BigInteger big ? new BigDecimal(big) : published.get(column));
        }
        db.root().dictionaryRow(table, values);
    }

    @SuppressWarnings("unchecked")
    private static List<Map<String, Object>> rows(Object value) {
        return value == null
                ? List.of()
                : value instanceof List<?> many
                        ? (List<Map<String, Object>>) many
                        : List.of((Map<String, Object>) value);
    }
}
