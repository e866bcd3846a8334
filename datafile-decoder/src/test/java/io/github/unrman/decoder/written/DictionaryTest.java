package io.github.unrman.decoder.written;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Guess;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DictionaryTest extends WrittenTest {
    @ParameterizedTest
    @MethodSource("seeds")
    void usersSeeVisibleThenInvisibleColumnsAndNoUnusedOnes(int seed) {
        Database db = database(seed).charset("WE8MSWIN1252");
        db.root().upgraded();
        db.table(
                        "APP.Größe",
                        "A NUMBER(3) NOT NULL, H VARCHAR2(9) INVISIBLE, U NUMBER UNUSED, V AS (A+1), \"é\" NVARCHAR2(5), F FLOAT(20)")
                .row(1, "€", 5, "日本", 2.5);
        MemoryBlocks blocks = write(db);
        Rows rows = Rows.ofTable(blocks, "Größe");
        assertThat(rows.columns()).containsExactly("A", "é", "F", "H");
        assertThat(rows.lines()).containsExactly("1|日本|2.5|€");
        assertThat(Rows.define(Rows.containers(blocks).get(0), "Größe").columns())
                .extracting(column -> column.type() + (column.notNull() ? "!" : "") + (column.virtual() ? "?" : ""))
                .containsExactly("NUMBER(3)!", "NUMBER?", "NVARCHAR2(5)", "FLOAT(20)", "VARCHAR2(9)");
    }

    @Test
    void aDeferredOrEmptyTableHasNoRows() {
        Database db = database(2);
        db.table("APP.DEFERRED", COLUMNS).deferred();
        db.table("APP.EMPTY", COLUMNS);
        MemoryBlocks blocks = write(db);
        assertThat(Rows.ofTable(blocks, "DEFERRED").lines()).isEmpty();
        assertThat(Rows.ofTable(blocks, "EMPTY").lines()).isEmpty();
    }

    @Test
    void whatCannotBeReadIsNamedInTheListAndInTheRefusal() {
        Database db = database(1);
        db.table("APP.EXT", COLUMNS).with(Trait.EXTERNAL);
        db.table("APP.TEMP", COLUMNS).with(Trait.TEMPORARY);
        db.table("APP.OBJ", COLUMNS).with(Trait.OBJECT_TABLE);
        db.table("APP.HCC", COLUMNS).with(Trait.HYBRID_COLUMNAR).row(row(1));
        db.table("APP.VAULT", COLUMNS).in(db.tablespace("SECRET").encrypted()).row(row(1));
        db.table("APP.CARDS", "ID NUMBER, PAN VARCHAR2(20) ENCRYPT").row(1, "x");
        db.table("APP.FINE", COLUMNS).rows(10, WrittenTest::row);
        MemoryBlocks blocks = write(db);
        Map<String, String> reasons = Map.of(
                "EXT",
                "external",
                "TEMP",
                "temporary",
                "OBJ",
                "objects",
                "HCC",
                "hybrid columnar",
                "VAULT",
                "encrypted",
                "CARDS",
                "column PAN: it is encrypted");
        List<TableSummary> tables =
                Rows.containers(blocks).get(0).tables(name -> name.owner().equals("APP"));
        assertThat(tables).hasSize(7).allSatisfy(table -> {
            String reason = reasons.get(table.name().name());
            if (reason == null) {
                assertThat(table.refusal()).isNull();
                assertThat(table.bytes()).isPositive();
            } else {
                assertThat(table.refusal()).contains(reason);
            }
        });
        assertThat(tables)
                .filteredOn(table -> !table.storage().isBackedUp())
                .extracting(table -> table.name().name())
                .containsExactly("EXT", "TEMP");
        // Only HCC's dictionary row is marked, and its blocks decide.
        Stream.of("EXT", "TEMP", "OBJ", "VAULT", "CARDS")
                .forEach(name -> assertThat(Rows.refusal(blocks, name)).hasMessageContaining(reasons.get(name)));
    }

    @Test
    void aTableTruncatedAfterSystemWasBackedUpIsRefused() {
        Database db = database(1);
        Table table = db.table("APP.T", COLUMNS).rows(100, WrittenTest::row);
        write(db);
        List<Path> paths = new ArrayList<>(written.paths(db.tablespace("SYSTEM")));
        table.truncate().rows(3, WrittenTest::row);
        write(db);
        paths.addAll(written.paths(db.tablespace("USERS")));
        assertThat(Rows.refusal(MemoryBlocks.of(paths), "T"))
                .hasMessageContaining("the dictionary is older than the segment");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTableInABigfileHasItsSizeHoweverTheFileIsNumbered(boolean zero) {
        Database db = database(1).guess(Guess.BIGFILE_NUMBER_ZERO, zero);
        db.table("APP.T", COLUMNS).in(db.tablespace("BIG").bigfile()).row(row(1));

        assertThat(Rows.containers(write(db)).get(0).tables(name -> name.owner().equals("APP")))
                .extracting(TableSummary::bytes)
                .containsExactly(65_536L);
    }

    @Test
    void aMissingDatafileIsNamed() {
        Database db = database(1);
        Table table = db.table("APP.T", COLUMNS).rows(100, WrittenTest::row);
        MemoryBlocks blocks = write(db);
        int file = written.segment(table).header().file().number();
        assertThat(Rows.containers(blocks).get(0).absentFiles()).isEmpty();
        assertThat(Rows.refusal(blocks.without(file), "T"))
                .hasMessageContaining("datafile " + file + " is not among the sources");

        assertThat(Rows.containers(blocks.without(file)).get(0).absentFiles())
                .extracting(absent -> absent.number() + " " + absent.tablespace())
                .containsExactly(file + " USERS");
    }
}
