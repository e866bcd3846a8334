package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.schema.ColumnDefinition;
import io.github.unrman.decoder.schema.Storage;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.testdata.database.Cluster;
import io.github.unrman.testdata.database.Container;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.LivedIn;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the dictionaries of databases in use contain. */
class EverydayDictionaryTest extends WrittenTest {
    private static final int ID = 91_000;

    private static List<TableSummary> tables(MemoryBlocks blocks, String owner) {
        return Rows.containers(blocks).get(0).tables(name -> name.owner().equals(owner));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void tablesAreReadAmongMigratedChainedDeletedRemoteAndUncleanedRows(int seed) {
        Database db = database(seed).open();
        db.root().livedIn(100);
        for (int i = 0; i < 16; i++) {
            db.table("APP.T" + i, COLUMNS).rows(i, WrittenTest::row).locked(row -> row == 1, LivedIn.uncleaned(i));
        }
        MemoryBlocks blocks = write(db);

        assertThat(tables(blocks, "APP")).hasSize(16).allMatch(table -> table.refusal() == null);
        assertThat(tables(blocks, "SYS"))
                .filteredOn(table -> table.name().name().startsWith("WRH$"))
                .hasSize(100)
                .allMatch(table -> table.refusal() == null && Objects.equals(table.rowEstimate(), 0L));
        for (int i = 0; i < 16; i++) {
            assertSameLines(Rows.ofTable(blocks, "T" + i).lines(), lines(i));
        }
        assertThat(Rows.containers(blocks).get(0).losses()).isEmpty();
    }

    @Test
    void aLastColumnThatIsAlwaysNullIsOrdinaryThoughSystemIsOfALaterSet() {
        Database db = database(1).open();
        db.root().livedIn(9);
        db.table("APP.T", COLUMNS).row(1, "a", null);
        write(db);
        List<Path> paths = new ArrayList<>(written.paths(db.tablespace("USERS")));
        db.table("APP.A_LATER_NEIGHBOUR", COLUMNS).deferred();
        write(db);
        paths.addAll(written.paths(db.tablespace("SYSTEM")));
        paths.addAll(written.paths(db.tablespace("UNDOTBS1")));

        assertThat(Rows.ofTable(MemoryBlocks.of(paths), "T").lines()).containsExactly("1|a|");
    }

    @Test
    void theHiddenColumnsOfArchivalAndValidityComeOutAsInvisibleOnes() {
        Database db = database(1);
        db.table(
                        "APP.T",
                        "ORA_ARCHIVE_STATE VARCHAR2(4000) INVISIBLE, VALID_START NUMBER INVISIBLE, SYS_NC00003$ NUMBER INVISIBLE, ID")
                .row("1", 5, 6, 7);
        for (String name : List.of("ORA_ARCHIVE_STATE", "VALID_START", "SYS_NC00003$")) {
            db.root().amend("col$", Map.of("name", name), Map.of("property", 0x120));
        }
        MemoryBlocks blocks = write(db);

        assertThat(Rows.ofTable(blocks, "T").lines()).containsExactly("7|1|5");
        assertThat(Rows.define(Rows.containers(blocks).get(0), "T").columns())
                .extracting(ColumnDefinition::invisible)
                .containsExactly(false, true, true);
    }

    @Test
    void anExtendedDataLinkIsRefused() {
        Database db = database(1);
        Container pdb = db.pdb("APP1").amend("obj$", Map.of("obj#", ID), Map.of("flags", 1L << 32 | 0x10000));
        pdb.table("APP.T", COLUMNS).objectId(ID).row(row(1));

        assertThat(Rows.refusal(write(db), "T")).hasMessageContaining("more rows in the application root");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theExternalPartitionOfAHybridTableIsNotTakenForEmpty(boolean flagged) {
        Database db = database(1);
        Table table = db.table("APP.T", COLUMNS).objectId(ID);
        table.partition("INSIDE").row(row(1));
        table.partition("OUTSIDE").deferred();
        if (flagged) {
            table.with(Trait.HYBRID);
        } else {
            db.root().dictionaryRow("external_tab$", Map.of("obj#", ID));
        }
        MemoryBlocks blocks = write(db);

        assertThat(Rows.refusal(blocks, "T")).hasMessageContainingAll("partition OUTSIDE", "outside the database");
        assertThat(tables(blocks, "APP").get(0).storage()).isEqualTo(Storage.HEAP);
    }

    @Test
    void aHashClustersTableIsReadOnlyWhereItsColumnCountsProveTheReading() {
        Database db = database(1);
        Cluster cluster = db.cluster("APP.HASHED", "ID NUMBER");
        db.table("APP.FULL", "ID NUMBER, A NUMBER, B NUMBER NOT NULL")
                .inCluster(cluster, "ID")
                .row(1, null, 3);
        db.table("APP.OPEN", "ID NUMBER, A NUMBER, B NUMBER")
                .inCluster(cluster, "ID")
                .row(1, 2, null);
        db.root().amend("clu$", Map.of("ts#", 4), Map.of("hashkeys", 101));
        MemoryBlocks blocks = write(db);

        assertThat(Rows.ofTable(blocks, "FULL").lines()).containsExactly("1||3");
        assertThat(Rows.refusal(blocks, "OPEN")).hasMessageContaining("hash cluster");
    }

    @ParameterizedTest
    @CsvSource({"tab$,obj#,block#", "col$,obj#,segcol#", "obj$,obj#,dataobj#", "tabpart$,bo#,part#", "lob$,obj#,lobj#"})
    void aMalformedRowCostsOnlyItsOwnTableAndSaysSo(String dictionaryTable, String key, String column) {
        Database db = database(2);
        db.table("APP.HIT", "ID NUMBER, DOC CLOB").objectId(ID).partition("P").row(1, "x");
        db.table("APP.SPARED", COLUMNS).partition("P").rows(5, WrittenTest::row);
        db.root().amend(dictionaryTable, Map.of(key, ID), Map.of(column, new BigDecimal("1.5")));
        MemoryBlocks blocks = write(db);

        String cause = dictionaryTable.toUpperCase(Locale.ROOT) + " row ";
        assertThat(Rows.refusal(blocks, "HIT")).hasMessageContainingAll(cause, "is malformed");
        assertThat(tables(blocks, "APP"))
                .satisfiesExactly(
                        hit -> assertThat(hit.refusal()).contains(cause),
                        spared -> assertThat(spared.refusal()).isNull());
        Rows spared = Rows.ofTable(blocks, "SPARED");
        assertSameLines(spared.lines(), lines(5));
        assertThat(spared.report().exact()).isTrue();
    }

    @Test
    void aSegmentOutweighsTheFlagsThatWouldRefuseIt() {
        Database db = database(1);
        db.table("APP.T", COLUMNS).objectId(ID).with(Trait.HYBRID_COLUMNAR).rows(3, WrittenTest::row);
        db.root().amend("tab$", Map.of("obj#", ID), Map.of("property", 0x80400000L));

        assertSameLines(Rows.ofTable(write(db), "T").lines(), lines(3));
    }

    @Test
    void aPdbIsFoundThoughItsHeaderDoesNotPointToItsDictionary() {
        Database db = database(1);
        db.pdb("SALES").withoutRootAddress().table("APP.T", COLUMNS).rows(3, WrittenTest::row);

        assertSameLines(Rows.ofTable(write(db), "SALES", "T").lines(), lines(3));
    }
}
