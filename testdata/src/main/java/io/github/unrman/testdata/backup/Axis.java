package io.github.unrman.testdata.backup;

import io.github.unrman.testdata.backup.codec.Codec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** One way in which layouts differ, and how a seed draws it. */
public final class Axis<T> {
    static final List<Axis<?>> ALL = new ArrayList<>();
    public static final int AFTER_LAST_BLOCK = -1;

    public static final Axis<FileTag> SMALLFILE_TAG =
            oneOf("smallfileTag", FileTag.PLACE_IN_ADDRESS, FileTag.UNCHANGED);
    public static final Axis<FileTag> BIGFILE_TAG = oneOf("bigfileTag", FileTag.values());
    public static final Axis<ChangedChecksum> CHECKSUM = oneOf("checksum", ChangedChecksum.values());

    /** The most files in a set. Files that the tags cannot tell apart never share one. */
    public static final Axis<Integer> FILES_PER_SET = oneOf("filesPerSet", 1, 2, 3, 8, 64, 64);

    public static final Axis<Integer> INTERLEAVED_FILES = between("interleavedFiles", 1, 8);
    public static final Axis<Integer> RUN_BLOCKS = mostlySmall("runBlocks", 1, 128);

    /** A set is cut at seeded blocks into this many pieces, or one per block if it has fewer. */
    public static final Axis<Integer> PIECES_PER_SET = oneOf("piecesPerSet", 1, 1, 2, 3, 4);

    /** Above 1, each file is a set of its own, with one piece for each of this many sections. */
    public static final Axis<Integer> SECTIONS = oneOf("sections", 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 5);

    public static final Axis<SectionHeader> SECTION_HEADER = oneOf("sectionHeader", SectionHeader.values());
    public static final Axis<Integer> SECONDS_BETWEEN_SETS = oneOf("secondsBetweenSets", 0, 1, 7, 45);
    public static final Axis<Names> NAMES = oneOf("names", Names.values());

    public static final Axis<Boolean> BLOCK_ZERO = oneOf("blockZero", true, true, false);
    public static final Axis<Integer> DIRECTORY_BLOCKS = between("directoryBlocks", 1, 4);

    /** Whether a later piece's directory lists the whole set, as the first does, or only the unfinished files. */
    public static final Axis<Boolean> WHOLE_DIRECTORIES = oneOf("wholeDirectories", true, false);

    /** Whether a level 1 of a file that has no parent starts at the file's creation SCN, or at 0. */
    public static final Axis<Boolean> START_AT_CREATION = oneOf("startAtCreation", true, false);

    /** Whether a directory entry that has room gives the SCN and time of the last RESETLOGS, if there was one. */
    public static final Axis<Boolean> RESETLOGS_LISTED = oneOf("resetlogsListed", true, false);

    public static final Axis<Boolean> LOG_HEADER_LAST = oneOf("logHeaderLast", true, false);
    public static final Axis<Integer> TRAILING_BLOCKS = mostlySmall("trailingBlocks", 0, 128);

    /** Whether trailing blocks are valid ones, or zeros. */
    public static final Axis<Boolean> TRAILING_VALID = oneOf("trailingValid", true, false);

    /** Whether valid trailing blocks have any type, and after a set's last file perhaps an SCN. */
    public static final Axis<Boolean> TRAILING_ANY_TYPE = oneOf("trailingAnyType", true, false);

    public static final Axis<HeaderPlace> HEADER_PLACE =
            oneOf("headerPlace", HeaderPlace.LAST, HeaderPlace.LAST, HeaderPlace.LAST, HeaderPlace.FIRST_IN_FULL);
    /** The block number in the address of a stored datafile header. */
    public static final Axis<Integer> HEADER_NUMBER = oneOf("headerNumber", 1, 1, 1, 1, 0, AFTER_LAST_BLOCK);
    /** Whether the piece header and the directory blocks end in a tail. */
    public static final Axis<Boolean> ENVELOPE_TAILS = oneOf("envelopeTails", true, true, false);
    /** Whether a space bitmap block with no bit set is stored. */
    public static final Axis<Boolean> EMPTY_BITMAPS = oneOf("emptyBitmaps", true, true, false);

    public static final Axis<SpfileBlocks> SPFILE_BLOCKS = oneOf("spfileBlocks", SpfileBlocks.values());
    public static final Axis<Oddity> ODDITY = oneOf("oddity", Oddity.NONE);
    public static final Axis<Codec> CODEC = oneOf("codec", Codec.values());

    // The axes after CODEC matter only to compressed pieces.

    /** The block size of KGC and bzip2, in units of 100,000 bytes. */
    public static final Axis<Integer> CODEC_BLOCK_SIZE = between("codecBlockSize", 1, 9);

    /** Stored blocks left uncompressed before the stream: at most three quarters of a piece's. */
    public static final Axis<Integer> PLAIN_BLOCKS = zeroOr(mostlySmall(1, 2048), "plainBlocks");

    /** Bytes of header on each carrier block; 0 for a bare stream. It is at most half a block. */
    public static final Axis<Integer> CARRIER_HEADER = zeroOr(sometimesFar(20, 128, 4096), "carrierHeader");

    public static final Axis<Boolean> CARRIER_TAIL = oneOf("carrierTail", true, false);
    public static final Axis<Integer> CARRIER_TYPE = new Axis<>(
            "carrierType", random -> random.nextBoolean() ? random.nextInt(256) : pick(random, 0, 0x06, 0x0B, 0x14));

    /** Plain bytes in a chunk; 0 for one stream. LZO has no stream, and takes 0 as 256 KiB. */
    public static final Axis<Integer> CHUNK_BYTES =
            zeroOr(random -> mostlySmall(2, 128).apply(random) * 32 * 1024, "chunkBytes");

    /** Bytes before each chunk, which hold its lengths: 0, or 4 and more. LZO takes 0 as 4. */
    public static final Axis<Integer> CHUNK_PREFIX = zeroOr(sometimesFar(4, 16, 10_000), "chunkPrefix");

    public static final Axis<Boolean> BIG_ENDIAN_LENGTHS = oneOf("bigEndianLengths", true, false);

    private final String name;
    private final Function<RandomGenerator, T> draw;

    private Axis(String name, Function<RandomGenerator, T> draw) {
        this.name = name;
        this.draw = draw;
        ALL.add(this);
    }

    T draw(RandomGenerator random) {
        return draw.apply(random);
    }

    @Override
    public String toString() {
        return name;
    }

    @SafeVarargs
    private static <T> T pick(RandomGenerator random, T... values) {
        return values[random.nextInt(values.length)];
    }

    @SafeVarargs
    private static <T> Axis<T> oneOf(String name, T... values) {
        return new Axis<>(name, random -> pick(random, values));
    }

    private static Axis<Integer> between(String name, int least, int most) {
        return new Axis<>(name, random -> random.nextInt(least, most + 1));
    }

    private static Axis<Integer> zeroOr(Function<RandomGenerator, Integer> draw, String name) {
        return new Axis<>(name, random -> random.nextInt(3) == 0 ? 0 : draw.apply(random));
    }

    private static Axis<Integer> mostlySmall(String name, int least, int most) {
        return new Axis<>(name, mostlySmall(least, most));
    }

    /** Test databases are small, and large values would hide the boundaries that tests are after. */
    private static Function<RandomGenerator, Integer> mostlySmall(int least, int most) {
        return random -> random.nextInt(least, pick(random, least + 2, least + 8, most) + 1);
    }

    private static Function<RandomGenerator, Integer> sometimesFar(int least, int usual, int most) {
        return random ->
                mostlyWords(least, pick(random, usual, usual, 4 * usual, most)).apply(random);
    }

    private static Function<RandomGenerator, Integer> mostlyWords(int least, int most) {
        return random ->
                random.nextInt(4) == 0 ? random.nextInt(least, most + 1) : 4 * random.nextInt(least / 4, most / 4 + 1);
    }
}
