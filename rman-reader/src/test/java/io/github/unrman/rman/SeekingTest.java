package io.github.unrman.rman;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Split;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Source;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.LaneTag;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.SeekCache;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.rman.index.Survey;
import io.github.unrman.rman.index.SurveyedPiece;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.testdata.backup.Axis;
import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.ChangedChecksum;
import io.github.unrman.testdata.backup.HeaderPlace;
import io.github.unrman.testdata.backup.Layout;
import io.github.unrman.testdata.backup.Piece;
import io.github.unrman.testdata.backup.Rewrite;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.backup.codec.Codec;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.Table;
import io.github.unrman.testdata.database.Tablespace;
import io.github.unrman.testdata.database.WrittenDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeking gives what reading through gives, and reads little. */
class SeekingTest {
    private static final int TABLES = 5;
    private static final int ROWS = 5000;
    private static final Layout ONE_SET = Layout.uncompressed(5)
            .with(Axis.FILES_PER_SET, 64)
            .with(Axis.PIECES_PER_SET, 1)
            .with(Axis.HEADER_PLACE, HeaderPlace.LAST)
            .with(Axis.CHECKSUM, ChangedChecksum.RECOMPUTED)
            .with(Axis.INTERLEAVED_FILES, 3)
            .with(Axis.RUN_BLOCKS, 8)
            .with(Axis.PLAIN_BLOCKS, 0)
            .with(Axis.CODEC_BLOCK_SIZE, 1)
            .with(Axis.CARRIER_HEADER, 0)
            .with(Axis.CHUNK_PREFIX, 0)
            .with(Axis.CHUNK_BYTES, 32 << 10);

    @TempDir
    static Path datafiles;

    private static List<Path> monday = List.of();
    private static List<Path> tuesday = List.of();

    @TempDir
    Path folder;

    /** Small blocks make long lanes of few bytes. The files differ in length, so that they end all over a piece. */
    @BeforeAll
    static void writeTwoDays() throws IOException {
        Database database = new Database("SEEK").checkpoint(Days.MONDAY_SCN, Days.MONDAY);
        List<Tablespace> spaces = new ArrayList<>();
        List<Table> tables = new ArrayList<>();
        for (int i = 0; i < TABLES; i++) {
            Tablespace space = database.tablespace("SPACE" + i).blockSize(2048);
            spaces.add(i == 3 ? space.bigfile() : space);
            tables.add(database.table("APP.T" + i, "ID NUMBER(10), TEXT VARCHAR2(900)")
                    .in(space)
                    .rows(rows(i), row -> new Object[] {row, text(row)}));
        }
        WrittenDatabase first = database.write(datafiles.resolve("monday"));
        database.checkpoint(Days.MONDAY_SCN + Days.SCNS_PER_DAY, Days.MONDAY.plusDays(1));
        Random random = new Random(1);
        for (int i = 0; i < TABLES; i++) {
            for (int row = 0; row < rows(i); row += 1 + random.nextInt(row % 1000 < 900 ? 12 : 300)) {
                tables.get(i).update(row, row, text(row + 1_000_000));
            }
        }
        WrittenDatabase second = database.writeAfter(first, datafiles.resolve("tuesday"));
        monday = spaces.stream().flatMap(space -> first.paths(space).stream()).toList();
        tuesday = spaces.stream().flatMap(space -> second.paths(space).stream()).toList();
    }

    private static int rows(int table) {
        return new int[] {ROWS, 10, 2 * ROWS, ROWS / 3, ROWS}[table];
    }

    private static String text(long row) {
        return HexFormat.of().formatHex(noise(row, 60)).repeat(4);
    }

    private static byte[] noise(long seed, int length) {
        byte[] noise = new byte[length];
        new SplittableRandom(seed).nextBytes(noise);
        return noise;
    }

    private static WrittenBackup level0(Layout layout, Path folder) throws IOException {
        return Backup.of(layout).datafiles(monday).tag("MONDAY").level0().writeTo(folder);
    }

    private static WrittenBackup level1(Layout layout, WrittenBackup base, Path folder) throws IOException {
        return Backup.of(layout)
                .datafiles(tuesday)
                .tag("TUESDAY")
                .level1Since(base)
                .writeTo(folder);
    }

    /** Counts the bytes of the pieces that are read through. */
    private static DatabaseImage seek(List<Source> sources, IndexStore store, AtomicLong indexed) {
        return new Backups(sources, 2, store, indexed::addAndGet, Seeking.ALWAYS).open(Selection.NEWEST);
    }

    private static long size(List<Path> paths) {
        return paths.stream().mapToLong(path -> path.toFile().length()).sum();
    }

    /** A scan of some blocks of the longest file. */
    private static Served some(DatabaseImage image, long first, List<Path> originals) {
        Served served = Served.visitor(originals);
        List<BlockRange> wanted =
                List.of(new BlockRange(image.datafiles().get(2).number(), first, 40));
        image.splits(wanted, 30_000).forEach(split -> image.scan(split, served));
        return served;
    }

    /** Within the family, all that keeps a piece from being sought in. */
    private static Layout seekable(Layout layout) {
        boolean unbroken = layout.get(Axis.CHUNK_BYTES) == 0
                && List.of(Codec.ZLIB, Codec.RAW_DEFLATE, Codec.ZSTD).contains(layout.get(Axis.CODEC));
        ChangedChecksum checksum = layout.get(Axis.CHECKSUM);
        return Days.provable(layout)
                .with(Axis.CHECKSUM, checksum == ChangedChecksum.ABSENT ? ChangedChecksum.RECOMPUTED : checksum)
                .with(Axis.HEADER_PLACE, HeaderPlace.LAST)
                .with(Axis.PLAIN_BLOCKS, layout.get(Axis.PLAIN_BLOCKS) % 300)
                .with(Axis.CHUNK_BYTES, unbroken ? 64 << 10 : layout.get(Axis.CHUNK_BYTES));
    }

    /** Reads a level 0, or a level 1 on top, and returns the share of it that was read through, or 1 if that fails too. */
    private static double assertEveryBlock(Layout layout, long seed, Path own) throws IOException {
        WrittenBackup base = level0(layout, own);
        List<Path> paths = seed % 2 == 0
                ? base.paths()
                : Served.join(base.paths(), level1(layout, base, own).paths());
        List<Path> originals = seed % 2 == 0 ? monday : tuesday;
        AtomicLong indexed = new AtomicLong();
        Served all;
        try {
            DatabaseImage image = seek(FileSource.all(paths), IndexStore.NONE, indexed);
            // First the searches, since a scan of everything leaves none to do.
            Map<Integer, Served> searches = new TreeMap<>();
            new Random(seed).ints(4, 600, 2600).forEach(first -> searches.put(first, some(image, first, originals)));
            all = Served.scan(image, originals);
            searches.forEach((first, found) -> assertThat(found.sound.size() + found.damaged.size())
                    .as("from " + first)
                    .isEqualTo(40));
        } catch (Refusal refusal) {
            assertThat(scanOrNull(paths, Seeking.NEVER, originals))
                    .as("read through")
                    .isNull();
            return 1;
        }
        assertThat(all.absent).isEmpty();
        if (!all.damaged.isEmpty()) {
            // In a piece of one chunk, a prefix longer than a block cannot be told from damage.
            assertThat(all.damaged)
                    .isEqualTo(Objects.requireNonNull(scanOrNull(paths, Seeking.NEVER, originals)).damaged);
            return 1;
        }
        return (double) indexed.get() / (double) size(paths);
    }

    @Test
    void anyLayoutGivesEveryBlock() throws IOException {
        Seeds.each(
                2,
                List.of(20, 70),
                folder,
                (seed, own) -> assertEveryBlock(Days.provable(Layout.any(5000 + seed)), seed, own));
    }

    /** A few still are: plain level 1s, sections without blocks, and chunks behind prefixes longer than a block. */
    @Test
    void layoutsWithChecksumsAndRestartPointsAreNotReadThrough() throws IOException {
        List<Double> shares = new ArrayList<>();
        Seeds.each(
                4, folder, (seed, own) -> shares.add(assertEveryBlock(seekable(Layout.any(7000 + seed)), seed, own)));
        assertThat(shares.stream().mapToDouble(share -> share).average().orElseThrow())
                .isLessThan(0.4);
    }

    /** 22 MB that do not compress. */
    private List<Path> noisyFiles() throws IOException {
        Database database = new Database("COST");
        List<Tablespace> spaces = new ArrayList<>();
        for (int rows : List.of(3000, 100, 8000)) {
            spaces.add(database.tablespace("SPACE" + rows).blockSize(2048));
            database.table("APP.T" + rows, "NOISE RAW(1500)")
                    .in(spaces.get(spaces.size() - 1))
                    .rows(rows, row -> new Object[] {noise(row, 1500)});
        }
        WrittenDatabase written = database.write(folder.resolve("db"));
        return spaces.stream().flatMap(space -> written.paths(space).stream()).toList();
    }

    @Test
    void allOfAPlainPieceIsReadOnceAndThenScatteredBlocksSingly() throws IOException {
        List<Path> files = noisyFiles();
        List<Path> paths = Backup.of(ONE_SET.with(Axis.CODEC, Codec.NONE))
                .datafiles(files)
                .writeTo(folder.resolve("backup"))
                .paths();
        List<Source> sources = FileSource.all(paths);
        AtomicLong indexed = new AtomicLong();
        DatabaseImage image = seek(sources, IndexStore.NONE, indexed);
        FileSource.bytesRead(sources);
        Served served = Served.visitor(files);
        List<BlockRange> all = image.datafiles().stream()
                .map(file -> new BlockRange(file.number(), 1, file.header().blocks()))
                .toList();
        image.splits(all, 6 << 20).forEach(split -> image.scan(split, served));
        assertThat(indexed).hasValue(0);
        assertThat(FileSource.bytesRead(sources)).isLessThan(size(paths) * 115 / 100);
        assertThat(served.sound).isEqualTo(Objects.requireNonNull(scanOrNull(paths, Seeking.NEVER, files)).sound);

        FileSource.bytesRead(sources);
        Served scattered = Served.visitor(files);
        List<BlockRange> few = IntStream.range(0, 70)
                .mapToObj(i -> new BlockRange(image.datafiles().get(2).number(), 700 + 100 * i, 1))
                .toList();
        image.scanAll(few, scattered);
        assertThat(scattered.sound).hasSize(70);
        assertThat(FileSource.bytesRead(sources)).isLessThan(70 * Seeking.ALWAYS.stretchBytes() / 2);
    }

    /** What is wanted past the files' ends makes it a scan of more than the cache holds. */
    @Test
    void aScanThatBypassesTheCacheGivesEveryBlock() throws IOException {
        List<Path> files = noisyFiles();
        List<Path> paths = Backup.of(ONE_SET.with(Axis.CODEC, Codec.LZO))
                .datafiles(files)
                .writeTo(folder.resolve("backup"))
                .paths();
        AtomicLong indexed = new AtomicLong();
        DatabaseImage image = seek(FileSource.all(paths), IndexStore.NONE, indexed);
        Served served = Served.visitor(files);
        List<BlockRange> all = image.datafiles().stream()
                .map(file -> new BlockRange(file.number(), 1, 50_000))
                .toList();
        image.splits(all, 12 << 20).forEach(split -> image.scan(split, served));
        assertThat(indexed).hasValue(0);
        assertThat(served.sound).isEqualTo(Objects.requireNonNull(scanOrNull(paths, Seeking.NEVER, files)).sound);
    }

    @Test
    void aPlainLevel1OfScatteredBlocksIsNotSurveyedBeforeItIsReadThrough() throws IOException {
        List<Path> files = noisyFiles();
        Backup full = Backup.of(ONE_SET.with(Axis.CODEC, Codec.NONE));
        WrittenBackup base = full.datafiles(files).level0().writeTo(folder.resolve("backup"));
        for (Path file : files) {
            Rewrite.nextDay(file, Days.SCNS_PER_DAY, 10, 1);
        }
        WrittenBackup top = Backup.of(ONE_SET.with(Axis.CODEC, Codec.NONE))
                .datafiles(files)
                .level1Since(base)
                .writeTo(folder.resolve("backup"));
        assertThat(survey(base).index().fileHeaders()).hasSameSizeAs(files);
        assertThatThrownBy(() -> survey(top)).hasMessageContaining("level 1");
    }

    private static SurveyedPiece survey(WrittenBackup backup) {
        StoredFile piece = StoredFile.open(new FileSource(backup.paths().get(0)), new StreamCache());
        return Survey.of(piece, null, Seeking.ALWAYS, new SeekCache(1));
    }

    @Test
    void theSmallFilesOfOneStreamAreNotDecodedAgain() throws IOException {
        List<Path> files = noisyFiles();
        Layout layout =
                ONE_SET.with(Axis.CODEC, Codec.ZSTD).with(Axis.CHUNK_BYTES, 0).with(Axis.INTERLEAVED_FILES, 1);
        List<Source> sources = FileSource.all(Backup.of(layout)
                .datafiles(files)
                .writeTo(folder.resolve("backup"))
                .paths());
        DatabaseImage image = seek(sources, IndexStore.NONE, new AtomicLong());
        FileSource.bytesRead(sources);
        Served served = Served.visitor(files);
        Datafile small = image.datafiles().get(1);
        image.scanAll(List.of(new BlockRange(small.number(), 1, small.header().blocks())), served);
        assertThat(served.sound).hasSizeGreaterThan(100);
        assertThat(FileSource.bytesRead(sources)).isZero();
        Served.assertAll(image, files);
    }

    @Test
    void someBlocksCostAFractionOfThePieceAndLessTheSecondTime() throws IOException {
        List<Path> files = noisyFiles();
        for (Codec codec : List.of(Codec.NONE, Codec.KGC, Codec.LZO, Codec.ZLIB)) {
            Layout layout = ONE_SET.with(Axis.CODEC, codec).with(Axis.CHUNK_BYTES, codec == Codec.KGC ? 0 : 32 << 10);
            List<Path> paths = Backup.of(layout)
                    .datafiles(files)
                    .writeTo(folder.resolve(codec.name()))
                    .paths();
            List<Source> sources = FileSource.all(paths);
            IndexStore store = new FolderIndexStore(folder.resolve("cache"));
            assertThat(some(seek(sources, store, new AtomicLong()), 5000, files).sound)
                    .hasSize(40);
            long first = FileSource.bytesRead(sources);
            assertThat(first).as(codec.name()).isLessThan(size(paths) / 3);
            // With two threads, the count varies by a page with their timing.
            Backups again = new Backups(sources, 1, store, bytes -> {}, Seeking.ALWAYS);
            assertThat(some(again.open(Selection.NEWEST), 5000, files).sound).hasSize(40);
            assertThat(FileSource.bytesRead(sources)).as(codec.name()).isLessThan(size(paths) / 25);
        }
    }

    @Test
    void splitsAndTheirOrderDependOnNothingThatWasReadOrStored() throws IOException {
        WrittenBackup base = level0(ONE_SET.with(Axis.CODEC, Codec.LZO), folder);
        List<Source> sources = FileSource.all(Served.join(
                base.paths(),
                level1(ONE_SET.with(Axis.CODEC, Codec.LZO), base, folder).paths()));
        IndexStore store = new FolderIndexStore(folder.resolve("cache"));
        List<String> cold = visits(seek(sources, store, new AtomicLong()));
        DatabaseImage warm = seek(sources, store, new AtomicLong());
        assertThat(visits(warm)).hasSizeGreaterThan(3000).isEqualTo(cold);
        warm.verify(bytes -> {}, null);
        assertThat(visits(seek(sources, store, new AtomicLong()))).isEqualTo(cold);
    }

    private static List<String> visits(DatabaseImage image) {
        List<String> visits = new ArrayList<>();
        List<BlockRange> wanted = image.datafiles().stream()
                .map(file -> new BlockRange(file.number(), 700, 1500))
                .toList();
        for (Split split : image.splits(wanted, 500_000)) {
            visits.add("split");
            image.scan(split, new BlockVisitor() {
                @Override
                public void block(Datafile file, long number, Block block) {
                    visits.add(file.number() + ":" + number);
                }

                @Override
                public void damaged(Datafile file, long number, String defect) {
                    throw new AssertionError(defect);
                }
            });
        }
        return visits;
    }

    @Test
    void changedBlocksAreListedInFullAndNotAsSurveyed() throws IOException {
        Layout layout = ONE_SET.with(Axis.CODEC, Codec.LZO);
        WrittenBackup base = level0(layout, folder);
        List<Source> sources = FileSource.all(
                Served.join(base.paths(), level1(layout, base, folder).paths()));
        DatabaseImage indexed = new Backups(sources, 2).open(Selection.NEWEST);
        int file = indexed.datafiles().get(2).number();
        for (long scn : List.of(Days.MONDAY_SCN - 1, Days.MONDAY_SCN, Days.MONDAY_SCN + Days.SCNS_PER_DAY)) {
            assertThat(seek(sources, IndexStore.NONE, new AtomicLong()).changedSince(file, List.of(scn)))
                    .isEqualTo(indexed.changedSince(file, List.of(scn)));
        }
        assertThat(indexed.changedSince(file, List.of(Days.MONDAY_SCN))).hasSizeGreaterThan(100);
    }

    @Test
    void aDamagedPieceGivesTheBlocksThatReadingThroughGives() throws IOException {
        AtomicLong opened = new AtomicLong();
        Seeds.each(2, List.of(173), folder, (seed, own) -> {
            Layout layout = seekable(seed % 4 == 0 ? Layout.uncompressed(6000 + seed) : Layout.any(6000 + seed));
            WrittenBackup base = level0(layout, own);
            WrittenBackup top = level1(layout, base, own);
            List<Path> paths = Served.join(base.paths(), top.paths());
            Random random = new Random(seed);
            for (int fault = 0; fault < 4; fault++) {
                List<Piece> pieces = (random.nextInt(4) == 0 ? base : top).pieces();
                Path victim = pieces.get(random.nextInt(pieces.size())).path();
                byte[] whole = Files.readAllBytes(victim);
                Files.write(victim, damage(whole, fault, random));
                // These streams have no checksum. Copied four times within a value, a flip cancels in the block's.
                boolean mayCancel = fault < 2
                        && List.of(Codec.LZO, Codec.RAW_DEFLATE, Codec.ZSTD).contains(layout.get(Axis.CODEC));
                int span = mayCancel ? text(0).length() : 0;
                Served sought = scanOrNull(
                        paths, Seeking.ALWAYS, Served.visitor(tuesday).allowingChangesWithin(span));
                Served indexed =
                        scanOrNull(paths, Seeking.NEVER, Served.visitor(tuesday).allowingChangesWithin(span));
                assertThat(sought == null).as("refused, fault " + fault).isEqualTo(indexed == null);
                if (sought != null && indexed != null) {
                    assertThat(sought.sound.equals(indexed.sound))
                            .as("sound blocks, fault " + fault)
                            .isTrue();
                    assertThat(sought.damaged).isEqualTo(indexed.damaged);
                    assertThat(sought.changed).isEqualTo(indexed.changed);
                    opened.incrementAndGet();
                }
                Files.write(victim, whole);
            }
        });
        assertThat(opened).hasValueGreaterThan(3);
    }

    /** What an earlier run saw of a level 1 must not let a block that is damaged since pass for unchanged. */
    @Test
    void aBlockThatALevel1HasLostNeverComesFromItsParent() throws IOException {
        Layout layout = ONE_SET.with(Axis.CODEC, Codec.LZO);
        WrittenBackup base = level0(layout, folder);
        Path top = level1(layout, base, folder).paths().get(0);
        List<Path> paths = Served.join(base.paths(), List.of(top));
        IndexStore store = new FolderIndexStore(folder.resolve("cache"));
        Served.assertAll(seek(FileSource.all(paths), store, new AtomicLong()), tuesday);
        byte[] bytes = Files.readAllBytes(top);
        int at = bytes.length / 3 / 2048 * 2048;
        Arrays.fill(bytes, at, at + 2048, (byte) 0);
        Files.write(top, bytes);
        for (IndexStore each : List.of(store, IndexStore.NONE)) {
            Served served = Served.scan(seek(FileSource.all(paths), each, new AtomicLong()), tuesday);
            assertThat(served.damaged).isNotEmpty();
            assertThat(served.absent).isEmpty();
        }
    }

    /** Every slot is sound, and only the blocks far behind the misplaced ones are out of order. */
    @Test
    void blocksWrittenToTheWrongPlaceOfALevel1LetNoOlderOnesThrough() throws IOException {
        Layout layout = ONE_SET.with(Axis.RUN_BLOCKS, 64);
        WrittenBackup base = level0(layout, folder);
        Path top = level1(layout, base, folder).paths().get(0);
        List<Source> sources = FileSource.all(Served.join(base.paths(), List.of(top)));
        byte[] whole = Files.readAllBytes(top);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 12; trial++) {
            int slot = random.nextInt(200, whole.length / 2048 - 400);
            byte[] bytes = whole.clone();
            System.arraycopy(whole, (slot + random.nextInt(32, 280)) * 2048, bytes, slot * 2048, 16 * 2048);
            Files.write(top, bytes);
            int number = LaneTag.number(new Block(whole, slot * 2048, 2048, false));
            try {
                DatabaseImage image = seek(sources, IndexStore.NONE, new AtomicLong());
                Served served = Served.visitor(tuesday);
                for (Datafile file : image.datafiles()) {
                    image.splits(List.of(new BlockRange(file.number(), number, 1)), 1)
                            .forEach(split -> image.scan(split, served));
                }
                refused += served.damaged.isEmpty() ? 0 : 1;
            } catch (Refusal refusal) {
                refused++;
            }
        }
        assertThat(refused).isEqualTo(12);
    }

    @Test
    void aDirectoryShowsAFileThatASurveyHasMissed() throws IOException {
        Seeds.each(6, folder, (seed, own) -> {
            Layout layout = Layout.uncompressed(seed).with(Axis.FILES_PER_SET, 64);
            List<Path> files = monday.subList(0, 3);
            Path piece = Backup.of(layout).datafiles(files).writeTo(own).paths().get(0);
            Directory directory = Directory.of(StoredFile.open(new FileSource(piece), new StreamCache()));
            List<FileHeader> headers = Served.open(files).datafiles().stream()
                    .map(file -> file.header())
                    .toList();
            assertThat(EntryLayout.listsOnly(directory, headers)).isTrue();
            for (int missed = 0; missed < headers.size(); missed++) {
                List<FileHeader> found = new ArrayList<>(headers);
                found.remove(missed);
                assertThat(EntryLayout.listsOnly(directory, found)).isFalse();
                assertThat(EntryLayout.listsOnly(directory, List.of(headers.get(missed))))
                        .isFalse();
            }
        });
    }

    /** A flip in a cache header, a flip anywhere, zeroed sectors, or a cut. */
    private static byte[] damage(byte[] whole, int kind, Random random) {
        byte[] bytes = whole.clone();
        int at = random.nextInt(bytes.length);
        int slot = at / 2048 * 2048;
        switch (kind) {
            case 0 -> bytes[slot + random.nextInt(CacheHeader.SIZE)] ^= (byte) (1 << random.nextInt(8));
            case 1 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 2 -> Arrays.fill(bytes, slot, Math.min(bytes.length, slot + (2048 << random.nextInt(6))), (byte) 0);
            default -> bytes = Arrays.copyOf(bytes, Math.max(slot, 16_384));
        }
        return bytes;
    }

    /** The scan itself fails on any block that is not an original's. */
    private static @Nullable Served scanOrNull(List<Path> paths, Seeking seeking, List<Path> originals) {
        return scanOrNull(paths, seeking, Served.visitor(originals));
    }

    private static @Nullable Served scanOrNull(List<Path> paths, Seeking seeking, Served served) {
        try {
            Backups backups = new Backups(FileSource.all(paths), 2, IndexStore.NONE, bytes -> {}, seeking);
            return Served.scan(backups.open(Selection.NEWEST), served);
        } catch (Refusal refusal) {
            assertThat(refusal.kind()).isEqualTo(Refusal.Kind.INPUT);
            return null;
        }
    }
}
