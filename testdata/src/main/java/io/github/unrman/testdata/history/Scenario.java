package io.github.unrman.testdata.history;

import io.github.unrman.testdata.database.Release;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Describes a database at work. The seed decides whatever is not set, and the same description gives the same bytes.
 *
 * <pre>{@code
 * History history = new Scenario(seed).run(folder);
 * Copy copy = history.quietCopy(history.lastScn()).writeTo(folder.resolve("backup"));
 * List<TableModel.Row> expected = history.orders().rowsAt(history.lastScn());
 * }</pre>
 *
 * By default everything happens that comes before {@link Activity#TRUNCATE} in that list, in one thread.
 */
public final class Scenario {
    final long seed;
    final Set<Activity> activities = EnumSet.range(Activity.INSERTS, Activity.DIRECT_LOADS);
    Release release;
    ByteOrder byteOrder;
    Tenancy tenancy;
    int blockSize;
    int systemBlockSize;
    boolean bigfile;
    boolean freelists;
    boolean supplementalLogging;
    boolean lostWriteProtection;
    boolean logChecksums = true;
    boolean encryptedMemo;
    boolean objects;
    boolean prefixedKeys;
    long startScn;
    int steps = 400;
    int threads = 1;
    int logsPerThread = 4;
    int lastDeletes;

    public Scenario(long seed) {
        this.seed = seed;
        SplittableRandom random = new SplittableRandom(seed);
        release = pick(random, List.of(Release.values()));
        byteOrder = random.nextInt(4) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        tenancy = release == Release.V11_2 ? Tenancy.NON_CDB : pick(random, List.of(Tenancy.values()));
        blockSize = pick(random, List.of(2048, 2048, 4096, 8192, 8192, 8192, 16384, 32768));
        systemBlockSize = pick(random, List.of(2048, 4096, 8192, 8192));
        bigfile = random.nextInt(3) == 0;
        freelists = random.nextInt(4) == 0;
        supplementalLogging = random.nextBoolean();
        // The second runs over into the next SCN wrap.
        startScn = pick(random, List.of(2_267_707L, (1L << 32) - 600, 0x0D05E761B453L));
        lostWriteProtection = random.nextInt(3) == 0;
    }

    /** 11.2 also makes it a non-CDB. */
    public Scenario release(Release value) {
        release = value;
        tenancy = value == Release.V11_2 ? Tenancy.NON_CDB : tenancy;
        return this;
    }

    /** A PDB also moves 11.2 on to 18c. */
    public Scenario tenancy(Tenancy value) {
        tenancy = value;
        release = value != Tenancy.NON_CDB && release == Release.V11_2 ? Release.V18C : release;
        return this;
    }

    /** Gives KEYED a key of two columns. Copies have its leaves prefix-compressed; the images in redo are plain. */
    public Scenario prefixedKeys() {
        prefixedKeys = true;
        return this;
    }

    public Scenario byteOrder(ByteOrder value) {
        byteOrder = value;
        return this;
    }

    /** Of the tables, and of SYSTEM and undo. */
    public Scenario blockSizes(int tables, int system) {
        blockSize = tables;
        systemBlockSize = system;
        return this;
    }

    /** For every tablespace. */
    public Scenario bigfile(boolean value) {
        bigfile = value;
        return this;
    }

    /** Whether the tables have freelists rather than bitmaps. */
    public Scenario freelists(boolean value) {
        freelists = value;
        return this;
    }

    public Scenario supplementalLogging(boolean value) {
        supplementalLogging = value;
        return this;
    }

    /** Whether the cleanout at a commit is logged, as with DB_LOST_WRITE_PROTECT. */
    public Scenario lostWriteProtection(boolean value) {
        lostWriteProtection = value;
        return this;
    }

    /** The dictionary says that each column named MEMO is encrypted, so a reader must leave it out. */
    public Scenario withEncryptedMemo() {
        encryptedMemo = true;
        return this;
    }

    /** Adds VISITS, with an object and a nested table, its storage table VISITS_NT, and SPOTS, with a geometry. */
    public Scenario withObjects() {
        objects = true;
        return this;
    }

    /** As with DB_BLOCK_CHECKSUM=OFF. */
    public Scenario withoutLogChecksums() {
        logChecksums = false;
        return this;
    }

    /** A step is about one statement. The default is 400. */
    public Scenario steps(int count) {
        steps = count;
        return this;
    }

    /** RAC instances, each with its own undo tablespace and logs. */
    public Scenario threads(int count) {
        threads = count;
        return this;
    }

    public Scenario logsPerThread(int count) {
        logsPerThread = count;
        return this;
    }

    /** After the last step, one transaction deletes the first rows of ORDERS, but for those that others have locked. */
    public Scenario endingWithDeleteOf(int rows) {
        lastDeletes = rows;
        return this;
    }

    public Scenario with(Activity... more) {
        activities.addAll(List.of(more));
        return this;
    }

    public Scenario without(Activity... fewer) {
        List.of(fewer).forEach(activities::remove);
        return this;
    }

    public Scenario only(Activity... chosen) {
        activities.clear();
        return with(chosen);
    }

    /** Writes the first state into the subfolder "origin", which must stay and is no backup, and runs in memory. */
    public History run(Path folder) {
        Server server = new Server(this, folder.resolve("origin"), container -> {});
        long firstScn = server.idleScn();
        OptionalLong obstacle = new Workload(this, server).run();
        return new History(this, server, firstScn, server.idleScn(), obstacle);
    }

    boolean has(Activity activity) {
        return activities.contains(activity);
    }

    static <T> T pick(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "seed %d: %s %s %s, blocks %d and %d, bigfile %b, freelists %b, supplemental logging %b, %d threads",
                seed,
                release,
                tenancy,
                byteOrder,
                blockSize,
                systemBlockSize,
                bigfile,
                freelists,
                supplementalLogging,
                threads);
    }
}
