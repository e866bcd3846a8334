package io.github.unrman.rman.envelope.set;

import io.github.unrman.model.OrderedWork;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.PieceIndex;
import io.github.unrman.rman.io.StreamCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** The indexes of the user's files. Each is taken from the store or built when it is first needed. */
public final class PieceIndexes {
    /** The runs and restart points that all indexes together may keep in memory, at 40 bytes each. */
    private static final long ENTRY_BUDGET = 1_500_000;

    private static final long LEAST_ENTRIES = 64;

    private final Map<StoredFile, IndexedPiece> known = new ConcurrentHashMap<>();
    private final BiFunction<StoredFile, Integer, PieceIndex> source;
    private final int threads;
    private final StreamCache cache;
    private final long totalBytes;

    /** The source gives a file's index, on a count of threads. */
    public PieceIndexes(
            BiFunction<StoredFile, Integer, PieceIndex> source, int threads, StreamCache cache, long totalBytes) {
        this.source = source;
        this.threads = threads;
        this.cache = cache;
        this.totalBytes = Math.max(1, totalBytes);
    }

    public IndexedPiece of(StoredFile file) {
        return of(file, threads);
    }

    private IndexedPiece of(StoredFile file, int ownThreads) {
        IndexedPiece piece = known.get(file);
        if (piece == null) {
            long share = (long) (ENTRY_BUDGET * ((double) file.source().size() / totalBytes));
            piece = new IndexedPiece(
                    file, source.apply(file, ownThreads).within(Math.max(LEAST_ENTRIES, share)), cache);
            known.put(file, piece);
        }
        return piece;
    }

    /** Indexes these files side by side. Each gets twice its share of the threads, so that none idles at the end. */
    public void build(List<StoredFile> files) {
        List<StoredFile> missing = new ArrayList<>();
        long bytes = 1;
        for (StoredFile file : files) {
            if (!known.containsKey(file)) {
                missing.add(file);
                bytes += file.source().size();
            }
        }
        double threadsPerByte = 2.0 * threads / bytes;
        OrderedWork.map(
                missing,
                threads,
                file -> of(
                        file,
                        Math.min(
                                threads,
                                1 + (int) (threadsPerByte * file.source().size()))));
    }
}
