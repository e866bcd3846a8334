package io.github.unrman.decoder.written;

import io.github.unrman.block.Block;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.dictionary.Container;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.schema.TableSummary;
import io.github.unrman.model.Refusal;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Trait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.LongStream;

/**
 * A Jazzer target. The input is a list of bytes to change in a small database of every storage kind; checksums are
 * repaired, so the changes reach the parsers. Anything but rows or a refusal is a finding.
 */
public final class BlockFuzzer {
    private static final int EDIT_SIZE = 5;

    private BlockFuzzer() {}

    record Place(int file, long block) {}

    /** Written on first use. */
    private static final class Subject {
        static final MemoryBlocks BLOCKS = write();
        static final List<Place> PLACES = places();

        private static MemoryBlocks write() {
            var db = WrittenTest.database(1);
            var small = db.tablespace("SMALL").blockSize(2048).uniformExtents(4);
            String columns = WrittenTest.COLUMNS;
            db.table("APP.HEAP", columns)
                    .in(small)
                    .rows(150, WrittenTest::row)
                    .chained(i -> i % 5 == 0)
                    .migrated(i -> i % 7 == 1);
            db.table("APP.SCN", columns)
                    .in(small)
                    .with(Trait.ROW_DEPENDENCIES)
                    .rows(60, WrittenTest::row)
                    .chained(i -> i % 9 == 0);
            db.table("APP.IOT", columns)
                    .in(small)
                    .indexOrganized("ID")
                    .overflowAfter("NAME")
                    .rows(100, WrittenTest::row);
            db.table("APP.PACKED", StorageTest.REPETITIVE)
                    .in(small)
                    .with(Trait.BASIC_COMPRESSION, Trait.PERMUTED_COLUMNS)
                    .rows(400, StorageTest::repetitive);
            db.table("APP.MEMBER", columns)
                    .inCluster(db.cluster("APP.C", "K NUMBER(10)").in(small), "ID")
                    .rows(40, WrittenTest::row)
                    .migrated(i -> i % 7 == 1);
            db.table("APP.LOBS", "A BLOB, B CLOB SECUREFILE, C BLOB DISABLE STORAGE IN ROW")
                    .in(small)
                    .row(new byte[30_000], "x".repeat(5000), new byte[9]);
            Table parted = db.table("APP.PARTED", "ID NUMBER");
            parted.partition("A").in(small).row(1);
            parted.addColumn("N NUMBER", 5);
            return inMemory(db);
        }

        private static List<Place> places() {
            return BLOCKS.datafiles().stream()
                    .flatMap(file -> LongStream.rangeClosed(2, file.header().blocks())
                            .filter(number -> BLOCKS.read(file, number) != null)
                            .mapToObj(number -> new Place(file.number(), number)))
                    .toList();
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        refusals(input);
    }

    /** Reads everything under the changes, and tells how many reads were refused. */
    static int refusals(byte[] input) {
        MemoryBlocks blocks = Subject.BLOCKS;
        return underEdits(
                input,
                blocks,
                Subject.PLACES,
                () -> read(blocks, ReadOptions.DEFAULT)
                        + read(blocks, input.length % 2 == 0 ? Rows.SALVAGE : Rows.DELETED));
    }

    static MemoryBlocks inMemory(io.github.unrman.testdata.database.Database database) {
        try {
            Path folder = Files.createTempDirectory("blocks");
            List<Path> paths = database.write(folder).paths();
            MemoryBlocks blocks = MemoryBlocks.of(paths);
            for (Path path : paths) {
                Files.delete(path);
            }
            Files.delete(folder);
            return blocks;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each edit is a place, an offset and a byte. They are taken back afterwards. */
    static int underEdits(byte[] input, MemoryBlocks blocks, List<Place> places, IntSupplier read) {
        Map<Place, Block> originals = new HashMap<>();
        try {
            for (ByteBuffer edits = ByteBuffer.wrap(input); edits.remaining() >= EDIT_SIZE; ) {
                Place place = places.get(edits.getChar() % places.size());
                int offset = edits.getChar();
                byte value = edits.get();
                originals.putIfAbsent(place, blocks.raw(place.file, place.block).copy());
                blocks.edit(place.file, place.block, block -> block.put(offset % block.limit(), value));
            }
            return read.getAsInt();
        } finally {
            originals.forEach(
                    (place, original) -> blocks.edit(place.file, place.block, block -> block.put(0, original.data())));
        }
    }

    private static int read(MemoryBlocks blocks, ReadOptions options) {
        Database database = Database.open(blocks, options);
        List<TableDefinition> tables = new ArrayList<>();
        int refusals = refused(() -> {
            for (Container container : database.containers()) {
                tables.addAll(container.define(container.tables(name -> !name.oracleMaintained()).stream()
                        .map(TableSummary::name)
                        .toList()));
            }
        });
        for (TableDefinition table : tables) {
            refusals += refused(() -> Rows.read(database, table));
        }
        return refusals
                + (options.salvage()
                        ? refused(() -> database.segments(file -> file.header().blockSize() == 2048))
                        : 0);
    }

    static int refused(Runnable read) {
        try {
            read.run();
            return 0;
        } catch (Refusal e) {
            return 1;
        }
    }
}
