package io.github.unrman.block.source;

import io.github.unrman.block.Block;
import io.github.unrman.block.DatabaseHeader;
import io.github.unrman.block.undo.ArraySamples;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The datafiles of one database, each in one version. It is safe for many threads.
 *
 * <p>Every block that it gives has passed its format, tail and checksum tests, and carries the address that it had in
 * its datafile, which matches its position. Never-used and all-zero blocks count as absent. The source does not know
 * which blocks ought to exist: the caller checks completeness, over all splits.
 */
public interface BlockSource {
    /** In order of their numbers. */
    List<Datafile> datafiles();

    /** What the first datafile says of the database. */
    default DatabaseHeader database() {
        return datafiles().get(0).header().database();
    }

    /** What is known to be missing from the backups, in words. It may explain a datafile or block that is absent. */
    default List<String> gaps() {
        return List.of();
    }

    /**
     * Reads by address, through a bounded cache. The bytes stay valid, and must not be changed.
     *
     * @return null if the block is absent
     * @throws DamagedBlock if it is damaged
     */
    @Nullable
    Block read(Datafile file, long number);

    /** The block at an address, or null if it is absent or damaged, or there is no file. */
    default @Nullable Block readIfSound(@Nullable Datafile file, int rdba) {
        try {
            return file == null ? null : read(file, file.header().blockNumber(rdba));
        } catch (DamagedBlock e) {
            return null;
        }
    }

    /**
     * Plans a scan in storage order. The result depends only on the input and the arguments.
     *
     * @param wanted ranges that do not overlap, sorted by file and block
     * @param targetBytes about how many bytes of wanted blocks a split should hold
     */
    List<Split> splits(List<BlockRange> wanted, long targetBytes);

    /** Visits the split's wanted blocks in a repeatable order. Over all splits, no block is visited twice. */
    void scan(Split split, BlockVisitor visitor);

    /** Visits all of some blocks on this thread. The ranges are as for {@link #splits}. */
    default void scanAll(List<BlockRange> wanted, BlockVisitor visitor) {
        splits(wanted, Long.MAX_VALUE).forEach(split -> scan(split, visitor));
    }

    /** What logs show of this database's array updates, where the source has logs. The first call may read them. */
    default ArraySamples arraySamples() {
        return ArraySamples.NONE;
    }

    /** Null unless wallets were given. A source that wraps another must pass this on. */
    default @Nullable Decryption decryption() {
        return null;
    }
}
