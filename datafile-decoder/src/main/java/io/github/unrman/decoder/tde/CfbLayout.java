package io.github.unrman.decoder.tde;

import io.github.unrman.block.Block;
import io.github.unrman.block.BlockType;
import io.github.unrman.block.CacheHeader;
import org.jspecify.annotations.Nullable;

/** A key, with the way in which blocks were shown to be encrypted under it. It is safe for many threads. */
final class CfbLayout {
    final CfbKey key;
    final boolean withRest;
    private final IvFormula formula;

    /** The formula as the last search left it. It spares the blocks near that one their own. */
    private volatile IvFormula likely;

    CfbLayout(CfbKey key, IvFormula formula, boolean withRest) {
        this.key = key;
        this.formula = formula;
        this.withRest = withRest;
        likely = formula;
    }

    CfbLayout under(CfbKey other) {
        return new CfbLayout(other, formula, withRest);
    }

    /** The same, with what the searches so far have settled of the IV. */
    CfbLayout settled() {
        return new CfbLayout(key, likely, withRest);
    }

    /** The block in {@code into}, with its old checksum and no mark of encryption; or null if it does not come out. */
    @Nullable
    Block decrypt(Block stored, byte[] into) {
        key.decryptBody(stored, withRest, into);
        into[CacheHeader.FLAGS] &= (byte) ~CacheHeader.ENCRYPTED;
        Block plain = new Block(into, 0, stored.size(), stored.bigEndian());
        boolean undo = CacheHeader.type(stored) == BlockType.UNDO;
        if (undo && !PlainSigns.hasUndoRecord(plain)) {
            return null;
        }
        byte[] iv = formula.of(stored);
        if (iv != null) {
            key.decryptHead(stored, iv, into);
            return PlainSigns.hasHeaders(plain, key.algorithm.unit) ? plain : null;
        }
        // Any other wrong head would name no segment, and be refused. That of undo could pass for overwritten.
        iv = undo ? null : likely.of(stored);
        if (iv != null && fits(stored, iv, plain)) {
            return plain;
        }
        iv = formula.search(stored, each -> fits(stored, each, plain));
        if (iv == null) {
            return null;
        }
        IvFormula narrower = likely.given(stored, iv);
        likely = narrower == null ? formula : narrower;
        key.decryptHead(stored, iv, into);
        return plain;
    }

    private boolean fits(Block stored, byte[] iv, Block plain) {
        key.decryptHead(stored, iv, plain.data());
        return PlainSigns.hasHead(plain, key.algorithm.unit);
    }

    @Override
    public String toString() {
        return key.algorithm.oracleName + " in CFB, last bytes " + (withRest ? "encrypted" : "clear") + ", IV "
                + formula;
    }
}
