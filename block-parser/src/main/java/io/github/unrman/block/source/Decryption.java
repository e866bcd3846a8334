package io.github.unrman.block.source;

/** What the wallets behind a {@link BlockSource} can do. Master keys go by their ids in upper-case hex, and never leave it. */
public interface Decryption {
    /**
     * Refuses, with the cause, unless a wallet holds this master key.
     *
     * @throws io.github.unrman.model.Refusal if none does
     */
    void requireMasterKey(String id);

    /** Decrypts whole AES blocks with a master key. */
    byte[] unwrap(String masterKeyId, byte[] wrapped);

    /** Whether a block of this file has been decrypted so far. */
    boolean hasDecrypted(Datafile file);
}
