package io.github.unrman.decoder.written;

import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.data.IndexBlock;
import io.github.unrman.block.data.LeafDirectory;
import io.github.unrman.block.data.TransactionHeader;
import io.github.unrman.block.lob.LobPage;
import io.github.unrman.decoder.Database;
import io.github.unrman.decoder.MemoryBlocks;
import io.github.unrman.decoder.Rows;
import io.github.unrman.decoder.scan.ReadOptions;
import io.github.unrman.decoder.schema.TableDefinition;
import io.github.unrman.decoder.transaction.Leaf;
import io.github.unrman.decoder.written.BlockFuzzer.Place;
import io.github.unrman.testdata.database.Trait;
import io.github.unrman.testdata.value.LobStream;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A Jazzer target like {@link BlockFuzzer}, for the two layouts that are searched for: the maps of SecureFiles' header
 * blocks, and prefix-compressed leaves. Only those blocks and the LOBs' pages are changed, and the dictionary is read once.
 */
public final class SearchedLayoutsFuzzer {
    private static final int BLOCK_SIZE = 2048;
    private static final MemoryBlocks BLOCKS = write();
    private static final List<Place> LEAVES = places(TransactionHeader.INDEX).stream()
            .filter(place ->
                    IndexBlock.read(BLOCKS.raw(place.file(), place.block())).isPrefixed())
            .toList();
    private static final List<Place> PLACES = Stream.concat(LEAVES.stream(), places(LobPage.SECURE_FILE_KIND).stream())
            .toList();
    private static final Database DATABASE = Database.open(BLOCKS, ReadOptions.DEFAULT);
    private static final List<TableDefinition> TABLES = Stream.of("MAPPED", "PREFIXED", "KEYS")
            .map(name -> Rows.define(DATABASE.containers().get(0), name))
            .toList();

    private SearchedLayoutsFuzzer() {}

    /** Jazzer calls it first, so that setting up does not count as a slow input. */
    public static void fuzzerInitialize() {}

    public static void fuzzerTestOneInput(byte[] input) {
        refusals(input);
    }

    static int refusals(byte[] input) {
        if (LEAVES.isEmpty() || LEAVES.size() == PLACES.size()) {
            throw new IllegalStateException("the database lacks one of the layouts");
        }
        return BlockFuzzer.underEdits(input, BLOCKS, PLACES, () -> {
            LEAVES.forEach(SearchedLayoutsFuzzer::takeApart);
            return TABLES.stream()
                    .mapToInt(table -> BlockFuzzer.refused(() -> Rows.read(DATABASE, table)))
                    .sum();
        });
    }

    /** As undo and redo do. */
    private static void takeApart(Place leaf) {
        try {
            Leaf.read(IndexBlock.read(BLOCKS.raw(leaf.file(), leaf.block())), EnumSet.allOf(LeafDirectory.Share.class));
        } catch (MalformedBlock e) {
            // They refuse the block.
        }
    }

    private static MemoryBlocks write() {
        var db = WrittenTest.database(0);
        var small = db.tablespace("SMALL").blockSize(BLOCK_SIZE).uniformExtents(4);
        db.table("APP.MAPPED", "A BLOB SECUREFILE WITH HEADER BLOCKS, B CLOB SECUREFILE COMPRESS WITH HEADER BLOCKS")
                .in(small)
                .row(
                        LobStream.pattern(14_000),
                        LongStream.range(0, 2500).boxed().toList().toString());
        db.table("APP.PREFIXED", "GRP VARCHAR2(9), ID NUMBER, NOTE VARCHAR2(20)")
                .in(small)
                .indexOrganized("GRP", "ID")
                .with(Trait.PREFIX_COMPRESSED)
                .rows(120, n -> new Object[] {"g" + (100 + n / 7), n, n % 5 == 0 ? null : "note " + n});
        db.table("APP.KEYS", "GRP NUMBER, ID NUMBER, PART NUMBER")
                .in(small)
                .indexOrganized("GRP", "ID", "PART")
                .with(Trait.PREFIX_COMPRESSED)
                .rows(30, n -> new Object[] {n / 4, n, 7});
        return BlockFuzzer.inMemory(db);
    }

    private static List<Place> places(int kind) {
        return BLOCKS.datafiles().stream()
                .filter(file -> file.header().blockSize() == BLOCK_SIZE)
                .flatMap(file -> LongStream.rangeClosed(2, file.header().blocks())
                        .filter(number -> TransactionHeader.is(kind, BLOCKS.raw(file.number(), number)))
                        .mapToObj(number -> new Place(file.number(), number)))
                .toList();
    }
}
