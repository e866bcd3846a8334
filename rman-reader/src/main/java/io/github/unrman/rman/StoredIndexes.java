package io.github.unrman.rman;

import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.set.EnvelopeSearch;
import io.github.unrman.rman.index.IndexEncoding;
import io.github.unrman.rman.index.PieceIndex;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/** Takes a file's index from the store, or builds it. One that shows damage is not kept, as the file may be mended. */
final class StoredIndexes {
    private static final int SAMPLE_BYTES = 16 << 10;

    private final LongConsumer progress;
    private final IndexStore store;

    StoredIndexes(IndexStore store, LongConsumer progress) {
        this.progress = progress;
        this.store = store;
    }

    PieceIndex of(StoredFile file, int threads) {
        FileStart.Kind kind = file.head().kind();
        if (store == IndexStore.NONE
                || (file.wrapper() == null && (kind == FileStart.Kind.DATAFILE || kind == FileStart.Kind.LOG))) {
            return EnvelopeSearch.index(file, threads, progress);
        }
        String key = file.source().identity() + "#" + Long.toHexString(fingerprint(file));
        byte[] entry = store.get(key);
        PieceIndex index = entry == null ? null : IndexEncoding.decode(key, entry);
        if (index == null) {
            index = EnvelopeSearch.index(file, threads, progress);
            if (!index.showsDamage()) {
                store.put(key, IndexEncoding.encode(key, index));
            }
        }
        return index;
    }

    /** A file can be replaced by one of the same size and time. The header tells sets apart, and the rest copies. */
    private static long fingerprint(StoredFile file) {
        CRC32C crc = new CRC32C();
        crc.update(file.head().header());
        long size = file.source().size();
        // Through a wrapper the end is as costly to reach as an index is to build.
        if (file.wrapper() == null) {

            crc.update(file.bytes().copy(size / 2, SAMPLE_BYTES));
            crc.update(file.bytes().copy(Math.max(0, size - SAMPLE_BYTES), SAMPLE_BYTES));
        }
        return crc.getValue();
    }
}
