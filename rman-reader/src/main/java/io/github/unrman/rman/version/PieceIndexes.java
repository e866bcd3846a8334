package io.github.unrman.rman.version;

import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.PieceIndex;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.rman.io.Workers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The indexes of the user's files. Each is taken from the store or built when it is first needed. */
public final class PieceIndexes {
    /** The runs and restart points that all indexes together may keep in memory, at 40 bytes each. */
    private static final long ENTRY_BUDGET = 1_500_000;

    private static final long LEAST_ENTRIES = 64;

    private final Map<StoredFile, IndexedPiece> known = new ConcurrentHashMap<>();
    private final Function<StoredFile, PieceIndex> source;
    private final Workers workers;
    private final StreamCache cache;
    private final long totalBytes;

    public PieceIndexes(Function<StoredFile, PieceIndex> source, Workers workers, StreamCache cache, long totalBytes) {
        this.source = source;
        this.workers = workers;
        this.cache = cache;
        this.totalBytes = Math.max(1, totalBytes);
    }

    public IndexedPiece of(StoredFile file) {
        IndexedPiece piece = known.get(file);
        if (piece == null) {
            long share = (long) (ENTRY_BUDGET * ((double) file.source().size() / totalBytes));
            piece = new IndexedPiece(file, source.apply(file).within(Math.max(LEAST_ENTRIES, share)), cache);
            known.put(file, piece);
        }
        return piece;
    }

    /** Indexes these files side by side. */
    public void build(List<StoredFile> files) {
        workers.map(files, this::of);
    }
}
