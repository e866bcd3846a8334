package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The wrapped key in a datafile's header. Source: published measurements of 26ai. */
public final class HeaderKeys {
    private static final int ALGORITHM = 784;
    private static final int LAST_ALGORITHM = 9;
    private static final int MASTER_KEY_ID = 833;
    private static final int WRAPPED_FIELD = 48;
    private static final int WRAPPED_BYTES = 32;

    /** A header has a second key during a rekey. More would only be work. */
    private static final int MAX_KEYS = 4;

    private HeaderKeys() {}

    /** The master key that a file's header names in the one known place, or null. */
    public static @Nullable String masterKeyId(BlockSource blocks, Datafile file) {
        Block header = header(blocks, file);
        if (header == null || header.u8(ALGORITHM) < 1 || header.u8(ALGORITHM) > LAST_ALGORITHM) {
            return null;
        }
        String id = MasterKeys.idAt(header, MASTER_KEY_ID);
        return id.matches("0+") ? null : id;
    }

    /**
     * Every reading of the key that lies before an id of the wallets'. Other releases may have it in another place, and it
     * has no check of its own, so only blocks can tell which is right.
     */
    static List<CfbKey> readings(BlockSource blocks, Datafile file, MasterKeys wallets) {
        Block header = header(blocks, file);
        List<CfbKey> keys = new ArrayList<>();
        int found = 0;
        for (int at = CacheHeader.SIZE + WRAPPED_FIELD;
                header != null && at + MasterKeys.ID_BYTES <= header.size() && found < MAX_KEYS;
                at++) {
            String id = (header.i32(at) | header.i32(at + 12)) == 0 ? "" : MasterKeys.idAt(header, at);
            if (wallets.holds(id)) {
                found++;
                byte[] wrapped =
                        header.slice(at - WRAPPED_FIELD, WRAPPED_BYTES).copy().data();
                for (byte[] key : List.of(wallets.unwrap(id, wrapped, true), wallets.unwrap(id, wrapped, false))) {
                    for (Algorithm algorithm : Algorithm.values()) {
                        keys.add(new CfbKey(algorithm, key));
                    }
                }
            }
        }
        return keys.stream().distinct().toList();
    }

    private static @Nullable Block header(BlockSource blocks, Datafile file) {
        return blocks.readIfSound(file, file.header().rdba(1));
    }
}
