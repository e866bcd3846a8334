package io.github.unrman.decoder.segment;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.MalformedBlock;
import io.github.unrman.block.Scn;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The files within which a block address means something.
 *
 * @param files those that are among the sources
 * @param frozen whether it has been read-only or cleanly offline since its files' checkpoint, so that its blocks are
 *     the same at any later moment
 * @param committedScn a block no newer than this holds only committed changes, whatever its ITL shows: every block of a
 *     read-only tablespace, and those that a transported one brought from its old database
 * @param offlineScn when it went offline, or {@link Scn#NONE} if it is online
 * @param absences why a file is not among them, by relative number, where the dictionary knows of it
 */
public record Tablespace(
        String name,
        List<Datafile> files,
        boolean frozen,
        long committedScn,
        long offlineScn,
        Map<Integer, String> absences)
        implements Serializable {
    private static final int BLOCK_BITS = 22;

    /** One that is online. */
    public Tablespace(
            String name, List<Datafile> files, boolean frozen, long committedScn, Map<Integer, String> absences) {
        this(name, files, frozen, committedScn, Scn.NONE, absences);
    }

    /**
     * The tablespace of a file where no dictionary says which others are part of it. Two containers can have
     * tablespaces that look alike; if their files are both there, only the one file is certain.
     */
    public static Tablespace presumed(Datafile file, List<Datafile> candidates) {
        FileHeader header = file.header();
        List<Datafile> files = new ArrayList<>(List.of(file));
        Set<Integer> relativeNumbers = new HashSet<>(Set.of(header.relativeNumber()));
        boolean certain = !header.bigfile();
        for (Datafile other : candidates) {
            if (other.number() != file.number()
                    && other.header().tablespaceNumber() == header.tablespaceNumber()
                    && other.header().tablespaceName().equals(header.tablespaceName())) {
                files.add(other);
                certain &= relativeNumbers.add(other.header().relativeNumber());
            }
        }
        return new Tablespace(header.tablespaceName(), certain ? files : List.of(file), false, 0, Map.of());
    }

    /** Whether all changes in a block of this SCN had committed by a moment, whatever its ITL shows. */
    public boolean isCommittedBy(long moment, long blockScn) {
        return blockScn <= committedScn
                && (committedScn <= moment
                        || (frozen && files.get(0).header().checkpoint().scn() <= moment));
    }

    public @Nullable Datafile find(int rdba) {
        for (Datafile file : files) {
            if (file.header().holds(rdba)) {
                return file;
            }
        }
        return null;
    }

    public Datafile fileOf(int rdba) {
        Datafile file = find(rdba);
        if (file == null) {
            throw Refusal.of(Reason.MISSING, absence(rdba));
        }
        return file;
    }

    /** Why no file holds this address. */
    public String absence(int rdba) {
        int relative = rdba >>> BLOCK_BITS;
        String known = files.isEmpty() && absences.size() == 1
                ? absences.values().iterator().next()
                : absences.get(relative);
        return "tablespace " + name + ": "
                + (known == null
                        ? "its datafile with relative number " + relative + " is not among the sources"
                        : known);
    }

    /** The address of a block as the dictionary gives it. In a bigfile tablespace the file number means nothing. */
    public int rdba(int relativeFile, long block) {
        boolean bigfile = !files.isEmpty() && files.get(0).header().bigfile();
        return bigfile ? (int) block : relativeFile << BLOCK_BITS | (int) block;
    }

    /** Reads a block that must be there, and parses it. A refusal names the block and its role. */
    public <T> T parse(BlockSource blocks, int rdba, String role, Function<Block, T> parser) {
        try {
            return parseOrLose(blocks, rdba, role, parser);
        } catch (LostMetadata e) {
            throw e.refusal();
        }
    }

    /** The same, for a caller that can do without the block and has its own way to fail. */
    public <T> T parse(
            BlockSource blocks,
            int rdba,
            String role,
            Function<Block, T> parser,
            Function<String, RuntimeException> failure) {
        try {
            return parseOrLose(blocks, rdba, role, parser);
        } catch (LostMetadata e) {
            throw failure.apply(String.valueOf(e.getMessage()));
        }
    }

    <T> T parseOrLose(BlockSource blocks, int rdba, String role, Function<Block, T> parser) {
        Datafile file = find(rdba);
        if (file == null) {
            throw new LostMetadata(Reason.MISSING, absence(rdba));
        }
        long number = file.header().blockNumber(rdba);
        Reason reason = Reason.MISSING;
        String defect = "it is missing";
        try {
            Block block = blocks.read(file, number);
            if (block != null) {
                requireClear(file, number, block);
                return parser.apply(block);
            }
        } catch (DamagedBlock | MalformedBlock e) {
            reason = Reason.DAMAGED;
            defect = e.getMessage();
        }
        throw new LostMetadata(reason, role + ", " + file.describe(number) + ", cannot be read: " + defect);
    }

    public static void requireClear(Datafile file, long number, Block block) {
        if (CacheHeader.isEncrypted(block)) {
            throw Refusal.of(
                    Reason.ENCRYPTED,
                    file.describe(number) + " is encrypted",
                    Remedy.use(Setting.WALLET, "with the database's wallet"),
                    Remedy.see(Setting.LIST_KEYS, "names the master keys that are needed"));
        }
    }
}
