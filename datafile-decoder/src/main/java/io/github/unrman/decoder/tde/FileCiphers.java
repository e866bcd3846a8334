package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ciphers of a database's files, each proved when its first encrypted block is met. It is safe for many threads. */
final class FileCiphers {
    private final BlockSource stored;
    private final MasterKeys wallets;
    private final Map<Integer, List<CfbKey>> readings = new ConcurrentHashMap<>();
    private final Map<Integer, LayoutProof> ownProofs = new ConcurrentHashMap<>();
    private final Map<Integer, LayoutProof> proofs = new ConcurrentHashMap<>();
    private final Map<Integer, List<CfbLayout>> ofUndo = new ConcurrentHashMap<>();

    FileCiphers(BlockSource stored, MasterKeys wallets) {
        this.stored = stored;
        this.wallets = wallets;
    }

    /** Null if it does not come out. */
    @Nullable
    Block decrypt(Datafile file, Block block, byte[] into) {
        if (CacheHeader.type(block) != BlockType.UNDO) {
            CfbLayout layout = proof(file).layout();
            return layout == null ? null : layout.decrypt(block, into);
        }
        for (CfbLayout layout : kept(ofUndo, file, () -> undoLayouts(file))) {
            Block plain = layout.decrypt(block, into);
            if (plain != null) {
                return plain;
            }
        }
        return null;
    }

    /** Why a block does not come out. */
    Refusal refusal(Datafile file, Block block) {
        boolean undo = CacheHeader.type(block) == BlockType.UNDO;
        for (Datafile keeper : undo ? keepersOfUndoKeys(file) : List.of(file)) {
            String id = HeaderKeys.masterKeyId(stored, keeper);
            if (id != null && readings(keeper).isEmpty()) {
                return wallets.lacking(id);
            }
        }
        String cause = undo
                ? "it is undo, and neither its file's key nor a SYSTEM file's decrypts it in a way that a tablespace has proved"
                : proof(file).layout() == null
                        ? proof(file).failure()
                        : "its file's key and layout do not fit it, as when a rekey lies between two backups of a chain";
        return Refusal.of(
                Reason.ENCRYPTED,
                "it cannot be decrypted: " + cause,
                Remedy.see(Setting.PROBE, "with the wallet reports what is known of the layout"));
    }

    LayoutProof proof(Datafile file) {
        return kept(proofs, file, () -> prove(file, true));
    }

    List<CfbKey> readings(Datafile file) {
        return kept(readings, file, () -> HeaderKeys.readings(stored, file, wallets));
    }

    private LayoutProof prove(Datafile file, boolean mayBorrow) {
        return readings(file).isEmpty()
                ? LayoutProof.failed("the file's header names no master key that the wallets hold")
                : LayoutProof.of(
                        readings(file),
                        EncryptedSample.of(stored, file),
                        key -> mayBorrow
                                ? provedElsewhere(other -> readings(other).contains(key), key::equals)
                                : null);
    }

    /** Undo has no block of zeros, so it takes a tablespace's layout. Each block then has to prove its key. */
    private List<CfbLayout> undoLayouts(Datafile file) {
        List<CfbLayout> layouts = new ArrayList<>();
        List<CfbKey> keys = keepersOfUndoKeys(file).stream()
                .flatMap(keeper -> readings(keeper).stream())
                .distinct()
                .toList();
        for (int unit : new int[] {Algorithm.AES256.unit, Algorithm.TRIPLE_DES.unit}) {
            CfbLayout proved = provedElsewhere(other -> true, key -> key.algorithm.unit == unit);
            if (proved != null) {
                keys.stream().filter(key -> key.algorithm.unit == unit).forEach(key -> layouts.add(proved.under(key)));
            }
        }
        return layouts;
    }

    /** Undo is under its own tablespace's key, or else under a container's database key, which is SYSTEM's. */
    private List<Datafile> keepersOfUndoKeys(Datafile file) {
        return Stream.concat(Stream.of(file), stored.datafiles().stream().filter(FileCiphers::isSystem))
                .toList();
    }

    /** SYSTEM comes last, since it has a key even where none of its blocks is encrypted. */
    private @Nullable CfbLayout provedElsewhere(Predicate<Datafile> files, Predicate<CfbKey> keys) {
        return stored.datafiles().stream()
                .sorted(Comparator.comparing(FileCiphers::isSystem))
                .filter(files)
                .map(file -> kept(ownProofs, file, () -> prove(file, false)).layout())
                .filter(Objects::nonNull)
                .filter(layout -> keys.test(layout.key))
                .findFirst()
                .orElse(null);
    }

    private static boolean isSystem(Datafile file) {
        return file.header().tablespaceNumber() == 0;
    }

    /** Two threads may both do the work. Under a lock, one might wait in a scan for another that needs the same piece. */
    private static <T> T kept(Map<Integer, T> known, Datafile file, Supplier<T> work) {
        T value = known.get(file.number());
        if (value == null) {
            value = work.get();
            known.put(file.number(), value);
        }
        return value;
    }
}
