package io.github.unrman.benchmarks.run;

import io.github.unrman.Format;
import io.github.unrman.OracleBackup;
import io.github.unrman.Query;
import io.github.unrman.Scan;
import io.github.unrman.ScanOptions;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.fixture.BenchmarkTable;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the table of shapes: a backup that holds {@link BenchmarkTable#NAME}, and a way to export it.
 *
 * @param rowBytes about how much room a row takes, so that all shapes are of much the same size
 * @param mainRows whether the export must hold the same rows as the main table's
 * @param arguments the command line's options for what {@code scan} and {@code format} ask of the Java API
 */
record Shape(
        String name,
        Recipe recipe,
        int rowBytes,
        boolean mainRows,
        List<String> arguments,
        Function<OracleBackup, Scan> scan,
        Format format) {
    static final int MAIN_ROW_BYTES = 230;
    static final Shape MAIN = of(Recipe.MAIN, MAIN_ROW_BYTES, true);

    /** Makes a row, or one value, from its number and from random numbers that depend on that alone. */
    interface Maker<T> {
        @Nullable
        T make(long index, SplittableRandom random);
    }

    static Shape of(Recipe recipe, int rowBytes, boolean mainRows) {
        return new Shape(
                recipe.name(),
                recipe,
                rowBytes,
                mainRows,
                List.of("--table", BenchmarkTable.NAME),
                backup -> backup.table(BenchmarkTable.NAME).scan(),
                Format.PARQUET);
    }

    /** The main table, stored in another way. */
    static Shape stored(String name, BiConsumer<Database, Table> change) {
        return of(Recipe.of(name, BenchmarkTable::addTo), MAIN_ROW_BYTES, true).where(change);
    }

    /** The main table, backed up in another way. */
    static Shape packed(String how, Recipe.Packing packing) {
        return of(Recipe.MAIN.packed(how, packing), MAIN_ROW_BYTES, true);
    }

    /** An ID and this many columns of one type. */
    static Shape columns(String name, int count, String type, int rowBytes, Maker<Object> value) {
        StringBuilder columns = new StringBuilder("ID NUMBER(10)");
        for (int i = 1; i <= count; i++) {
            columns.append(", C").append(i).append(' ').append(type);
        }
        Recipe recipe = Recipe.of(
                name,
                (database, rows) -> database.table(BenchmarkTable.NAME, columns.toString())
                        .in(database.tablespace(Recipe.TABLESPACE))
                        .rows(rows, index -> {
                            SplittableRandom random = new SplittableRandom(index);
                            Object[] row = new Object[count + 1];
                            row[0] = index;
                            for (int i = 1; i <= count; i++) {
                                row[i] = value.make(index, random);
                            }
                            return row;
                        }));
        return of(recipe, rowBytes, false);
    }

    /** The same shape in a database or table that is set up further. */
    Shape where(BiConsumer<Database, Table> change) {
        Recipe changed = new Recipe(
                recipe.name(),
                (database, rows) -> {
                    Table table = recipe.tables().apply(database, rows);
                    change.accept(database, table);
                    return table;
                },
                recipe.packing());
        return new Shape(name, changed, rowBytes, mainRows, arguments, scan, format);
    }

    /** The same shape with another type for some columns. */
    Shape typed(String columnType) {
        return new Shape(
                name,
                recipe,
                rowBytes,
                mainRows,
                plus("--column-type", columnType),
                backup -> backup.table(BenchmarkTable.NAME).scan(new ScanOptions().columnTypes(List.of(columnType))),
                format);
    }

    /** The main table, written in another format. */
    static Shape written(String name, Format format, String... options) {
        boolean parquet = format.extension().equals(Format.PARQUET.extension());
        return new Shape(name, Recipe.MAIN, MAIN_ROW_BYTES, parquet, MAIN.plus(options), MAIN.scan, format);
    }

    /** The main table, with options that change its columns or values but not the number of rows. */
    static Shape scanned(String name, ScanOptions scanOptions, String... options) {
        return new Shape(
                name,
                Recipe.MAIN,
                MAIN_ROW_BYTES,
                false,
                MAIN.plus(options),
                backup -> backup.table(BenchmarkTable.NAME).scan(scanOptions),
                Format.PARQUET);
    }

    /** A query of the main table whose condition every row meets. */
    static Shape queried(String name, String sql) {
        return new Shape(
                name,
                Recipe.MAIN,
                MAIN_ROW_BYTES,
                true,
                List.of("--query", sql),
                backup -> backup.table(BenchmarkTable.NAME).scan(new ScanOptions().query(Query.parse(sql))),
                Format.PARQUET);
    }

    private List<String> plus(String... options) {
        return Stream.concat(arguments.stream(), Stream.of(options)).toList();
    }
}
