package io.github.unrman.rman;

import io.github.unrman.rman.envelope.Head;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexEncoding;
import io.github.unrman.rman.index.Indexer;
import io.github.unrman.rman.index.PieceIndex;

/** Takes a file's index from the store, or builds it and puts it there. */
final class StoredIndexes {
    private final Indexer indexer;
    private final IndexStore store;

    StoredIndexes(Indexer indexer, IndexStore store) {
        this.indexer = indexer;
        this.store = store;
    }

    PieceIndex of(StoredFile file) {
        Head.Kind kind = file.head().kind();
        if (store == IndexStore.NONE
                || (file.wrapper() == null && (kind == Head.Kind.DATAFILE || kind == Head.Kind.LOG))) {
            return indexer.index(file);
        }
        String key = file.source().identity();
        byte[] entry = store.get(key);
        PieceIndex index = entry == null ? null : IndexEncoding.decode(key, entry);
        if (index == null) {
            index = indexer.index(file);
            store.put(key, IndexEncoding.encode(key, index));
        }
        return index;
    }
}
