package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Decryption;
import io.github.unrman.decoder.tde.HeaderKeys;
import io.github.unrman.model.Refusal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What seg$ says of the segments of some tables. Flags are those of Oracle's dcore.bsq. */
final class SegmentCatalog {
    private static final long ENCRYPTED = 0x800000;
    private static final long HYBRID_COLUMNAR = 0x2000000 | 0x4000000 | 0x8000000;

    private record Row(long blocks, long flags) {}

    private final DataDictionary dictionary;
    private final Map<SegmentAddress, Row> rows = new HashMap<>();

    SegmentCatalog(DataDictionary dictionary, Set<SegmentAddress> wanted) {
        this.dictionary = dictionary;
        dictionary.reader.read(new DictionaryQuery(dictionary.table("SEG$"), "TS# FILE# BLOCK# BLOCKS SPARE1", row -> {
            SegmentAddress address = SegmentAddress.read(row);
            if (wanted.contains(address)) {
                rows.put(address, new Row(row.numberOr("BLOCKS", 0), row.flags("SPARE1")));
            }
        }));
    }

    long bytes(SegmentAddress address) {
        Row row = rows.get(address);
        FileCatalog.TablespaceRow tablespace = dictionary.tablespaces.row(address.tablespace());
        return row == null || tablespace == null ? 0 : row.blocks() * tablespace.blockSize();
    }

    /**
     * Why a list of tables expects the segment to be refused, or null. An export lets the blocks decide, as a segment
     * that is marked for compression may hold only plain ones.
     */
    @Nullable
    String likelyRefusal(SegmentAddress address) {
        Row row = rows.get(address);
        long flags = row == null ? 0 : row.flags();
        FileCatalog.TablespaceRow tablespace = dictionary.tablespaces.row(address.tablespace());
        if ((flags & ENCRYPTED) != 0 || (tablespace != null && tablespace.encrypted())) {
            String lack = lackOfKey(address);
            if (lack != null) {
                return lack;
            }
        }
        return (flags & HYBRID_COLUMNAR) != 0 ? "it uses hybrid columnar compression, which cannot be read" : null;
    }

    private @Nullable String lackOfKey(SegmentAddress address) {
        Decryption wallets = dictionary.blocks.decryption();
        if (wallets == null) {
            return "it is in an encrypted tablespace, which needs its wallet";
        }
        try {
            for (Datafile file :
                    dictionary.tablespaces.get(address.tablespace()).files()) {
                String id = HeaderKeys.masterKeyId(dictionary.blocks, file);
                if (id != null) {
                    wallets.requireMasterKey(id);
                }
            }
            return null;
        } catch (Refusal e) {
            e.throwIfOfEnvironment();
            return e.problem();
        }
    }
}
