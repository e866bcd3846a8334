package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.CacheHeader;
import io.github.unrman.block.Sector;
import io.github.unrman.block.source.BlockSearch;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.BlockVisitor;
import io.github.unrman.block.source.DamagedBlock;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.block.source.Decryption;
import io.github.unrman.block.source.Split;
import io.github.unrman.block.source.WrappedBlocks;
import io.github.unrman.model.probe.Findings;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Stored blocks, with those that are marked as encrypted decrypted. One that does not come out is refused, with the cause. */
public final class DecryptedBlocks extends WrappedBlocks implements Decryption {
    private static final int CACHED_BLOCKS = 256;
    private static final String ZEROED = "a sector of it is zeroed";

    private record Cached(int file, long number, Block block) {}

    private final MasterKeys wallets;
    private final FileCiphers ciphers;
    private final Set<Integer> decryptedFiles = ConcurrentHashMap.newKeySet();
    private final @Nullable Cached[] cache = new Cached[CACHED_BLOCKS];

    public DecryptedBlocks(BlockSource stored, MasterKeys wallets) {
        super(stored);
        this.wallets = wallets;
        ciphers = new FileCiphers(stored, wallets);
    }

    @Override
    public @Nullable Block read(Datafile file, long number) {
        int place = Math.floorMod(number + 31L * file.number(), CACHED_BLOCKS);
        Cached cached = cache[place];
        if (cached != null && cached.file == file.number() && cached.number == number) {
            return cached.block;
        }
        Block block = inner.read(file, number);
        if (block == null || !CacheHeader.isEncrypted(block)) {
            return block;
        }
        if (hasZeroedSector(block)) {
            throw new DamagedBlock(ZEROED);
        }
        Block plain = decrypt(file, number, block, new byte[block.size()], false);
        cache[place] = new Cached(file.number(), number, plain);
        return plain;
    }

    /** A search for clues is not stopped by a file that it may not need. */
    @Override
    public void scan(Split split, BlockVisitor visitor) {
        inner.scan(split, new Decrypting(visitor, visitor instanceof BlockSearch));
    }

    /** For a scan of the stored blocks. The visitor gets those that do not come out as they are. */
    public BlockVisitor wherePossible(BlockVisitor visitor) {
        return new Decrypting(visitor, true);
    }

    @Override
    public Decryption decryption() {
        return this;
    }

    @Override
    public void requireMasterKey(String id) {
        if (!wallets.holds(id)) {
            throw wallets.lacking(id);
        }
    }

    @Override
    public byte[] unwrap(String masterKeyId, byte[] wrapped) {
        return wallets.unwrap(masterKeyId, wrapped, true);
    }

    @Override
    public boolean hasDecrypted(Datafile file) {
        return decryptedFiles.contains(file.number());
    }

    /** Tells each file's layout, or the step at which its proof fails. */
    public void probe(Findings found) {
        for (Datafile file : datafiles()) {
            if (!EncryptedSample.of(inner, file).all().isEmpty()) {
                LayoutProof proof = ciphers.proof(file);
                CfbLayout layout = proof.layout();
                found.count("files with encrypted blocks", layout == null ? proof.failure() : layout);
            }
        }
    }

    private Block decrypt(Datafile file, long number, Block block, byte[] into, boolean orAsItIs) {
        Block plain = ciphers.decrypt(file, block, into);
        if (plain == null && !orAsItIs) {
            throw ciphers.refusal(file, block).about(file.describe(number));
        }
        if (plain != null && !hasDecrypted(file)) {
            decryptedFiles.add(file.number());
        }
        return plain == null ? block : plain;
    }

    /** A checksum can miss that, and decryption would turn the zeros into noise that no later check knows. */
    private static boolean hasZeroedSector(Block block) {
        for (int at = Sector.SIZE; at < block.size(); at += Sector.SIZE) {
            if (block.data()[block.offset() + at] == 0 && Sector.isZeroed(block, at)) {
                return true;
            }
        }
        return false;
    }

    private final class Decrypting implements BlockVisitor {
        private final BlockVisitor visitor;
        private final boolean orAsItIs;
        private byte[] buffer = {};

        Decrypting(BlockVisitor visitor, boolean orAsItIs) {
            this.visitor = visitor;
            this.orAsItIs = orAsItIs;
        }

        @Override
        public void block(Datafile file, long number, Block block) {
            if (!CacheHeader.isEncrypted(block)) {
                visitor.block(file, number, block);
            } else if (hasZeroedSector(block)) {
                visitor.damaged(file, number, ZEROED);
            } else {
                buffer = buffer.length == block.size() ? buffer : new byte[block.size()];
                visitor.block(file, number, decrypt(file, number, block, buffer, orAsItIs));
            }
        }

        @Override
        public void damaged(Datafile file, long number, String defect) {
            visitor.damaged(file, number, defect);
        }

        @Override
        public boolean satisfied() {
            return visitor.satisfied();
        }
    }
}
