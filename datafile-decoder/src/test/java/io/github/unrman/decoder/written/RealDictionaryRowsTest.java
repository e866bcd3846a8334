package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.schema.ColumnDefault;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.value.OracleCharset;
import io.github.unrman.testdata.Corpus;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Release;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Rows of a real 23ai dictionary, published as values, written into blocks. They come without segment addresses, so each
 * segment is given its data object id as its block number.
 */
class RealDictionaryRowsTest extends WrittenTest {
    private static final int OWNER = 138;
    private static final int FIRST_OWN_OBJECT = 73_000;

    private final Database db = new Database("FREE").release(Release.V23AI);
    private Map<String, Object> published;
    private Container container;

    @BeforeEach
    void writeThem() throws IOException {
        published = JSON.std.mapFrom(Corpus.bytes("real/dictionary/23ai-pdb-rows.json"));
        db.root().dictionaryRow("user$", Map.of("user#", OWNER, "name", "OLR_TEST", "type#", 1));
        copy(
                "obj$",
                "obj",
                "obj#=obj dataobj#=data-obj owner#=owner name=name type#=type flags=flags",
                row -> Map.of("mtime", LocalDateTime.of(2001, 1, 1, 0, 0), "subname", "P" + row.get("obj")));
        copy(
                "col$",
                "obj",
                "obj#=obj col#=col segcol#=seg-col intcol#=int-col name=name type#=type length=length"
                        + " precision#=precision scale=scale charsetform=charset-form charsetid=charset-id null$=null property=property",
                row -> Map.of());
        copy("tab$", "obj", "obj#=obj dataobj#=data-obj ts#=ts flags=flags property=property", row -> {
            boolean deferred = (bits(row.get("property")).longValue() & 1L << 34) != 0;
            int block = deferred ? 0 : (int) row.get("data-obj");
            long columns = rows("col$").stream()
                    .filter(column -> column.get("obj").equals(row.get("obj")))
                    .count();
            return Map.of("intcols", columns, "file#", block == 0 ? 0 : 24, "block#", block);
        });
        copy(
                "tabpart$",
                "obj",
                "obj#=obj dataobj#=data-obj bo#=bo part#=obj block#=data-obj",
                row -> Map.of("ts#", 7, "file#", 24));
        copy(
                "lob$",
                "obj",
                "obj#=obj col#=col intcol#=int-col lobj#=l-obj ts#=ts block#=l-obj",
                row -> Map.of("file#", 24));
        copy("ecol$", "tab-obj", "tabobj#=tab-obj colnum=col-num guard_id=guard-id", row -> Map.of());
        container = Rows.containers(write(db)).get(0);
    }

    @SuppressWarnings("unchecked") // the file's shape is known
    private List<Map<String, Object>> rows(String table) {
        return (List<Map<String, Object>>) published.get(table);
    }

    private static BigInteger bits(Object words) {
        List<?> lowAndHigh = (List<?>) words;
        return new BigInteger(lowAndHigh.get(1).toString())
                .shiftLeft(64)
                .add(new BigInteger(lowAndHigh.get(0).toString()));
    }

    private void copy(
            String table, String idKey, String pairs, Function<Map<String, Object>, Map<String, Object>> more) {
        for (Map<String, Object> row : rows(table)) {
            if ((int) row.get(idKey) >= FIRST_OWN_OBJECT) {
                Map<String, Object> values = new HashMap<>(more.apply(row));
                for (String pair : pairs.split(" ", -1)) {
                    Object value = row.get(pair.substring(pair.indexOf('=') + 1));
                    if (!value.equals(-1)) {
                        values.put(
                                pair.substring(0, pair.indexOf('=')),
                                value instanceof List ? new BigDecimal(bits(value)) : value);
                    }
                }
                if (table.equals("obj$") && !row.get("type").equals(19)) {
                    values.remove("subname");
                }
                db.root().dictionaryRow(table, values);
            }
        }
    }

    private List<String> columns(String table) {
        return Rows.define(container, table).columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }

    @Test
    void everyTableIsListedAndOnlyItsDatafileIsMissing() {
        assertThat(container.tables(name -> name.owner().equals("OLR_TEST")))
                .hasSize(25)
                .allSatisfy(table -> assertThat(Objects.toString(table.refusal(), "is not among the sources"))
                        .endsWith("is not among the sources"));
    }

    @Test
    void columnsHaveTheirTypes() {
        assertThat(columns("TEST_TYPES"))
                .contains(
                        "COL_CHAR CHAR(20)",
                        "COL_FLOAT BINARY_FLOAT",
                        "COL_DOUBLE BINARY_DOUBLE",
                        "COL_TIMESTAMP TIMESTAMP(6)",
                        "COL_RAW RAW(100)");
        assertThat(Rows.define(container, "TEST_TYPES")
                        .columns()
                        .get(3)
                        .stored()
                        .charset())
                .isEqualTo(OracleCharset.AL16UTF16);
        assertThat(columns("TEST_TIMESTAMPS")).contains("COL_TS0 TIMESTAMP(0)", "COL_TS9 TIMESTAMP(9)");
        assertThat(columns("TEST_BOOLEAN")).contains("IS_ACTIVE BOOLEAN");
    }

    @Test
    void aColumnAddedWithADefaultFindsItsHiddenGuard() {
        List<ColumnDefinition> columns = Rows.define(container, "TEST_DDL").columns();
        assertThat(columns).hasSize(4).last().satisfies(score -> {
            assertThat(score.name()).isEqualTo("SCORE");
            assertThat(score.stored().position()).isEqualTo(4);
            assertThat(score.stored().absentValue())
                    .extracting(ColumnDefault::guardPosition, ColumnDefault::guardBit)
                    .containsExactly(3, 0);
        });
    }

    @Test
    void partitionsLobsAndADeferredTableHaveTheirSegments() {
        assertThat(Rows.define(container, "TEST_LIST_PART").partitions())
                .extracting(part -> part.segment().dataObjectId())
                .containsExactly(73215, 73216, 73217);
        assertThat(Rows.define(container, "TEST_LOBS")
                        .partitions()
                        .get(0)
                        .lobs()
                        .entrySet())
                .extracting(Map.Entry::getKey, lob -> lob.getValue().data().dataObjectId())
                .containsExactlyInAnyOrder(tuple(1, 73246), tuple(2, 73248));
        TableDefinition deferred = Rows.define(container, "TEST_SPANNING");
        assertThat(deferred.partitions().get(0).segment()).isNull();
        assertThat(deferred.firstObstacle()).isNull();
    }
}
