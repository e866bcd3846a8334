package io.github.unrman.rman.envelope.set;

import io.github.unrman.model.OrderedWork;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.PieceIndex;
import io.github.unrman.rman.index.SurveyedPiece;
import io.github.unrman.rman.io.StreamCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The indexes of the user's files. Each is taken from the store or built when it is first needed. */
public final class PieceIndexes {
    /** The runs and restart points that all indexes together may keep in memory, at 40 bytes each. */
    private static final long ENTRY_BUDGET = 1_500_000;

    private static final long LEAST_ENTRIES = 64;

    private final Map<StoredFile, IndexedPiece> known = new ConcurrentHashMap<>();
    private final BiFunction<StoredFile, Integer, IndexedPiece> source;
    private final @Nullable PieceIndexes full;
    private final int threads;

    private PieceIndexes(
            BiFunction<StoredFile, Integer, IndexedPiece> source, @Nullable PieceIndexes full, int threads) {
        this.source = source;
        this.full = full;
        this.threads = threads;
    }

    /** Indexes of whole files. The source gives a file's index, on a count of threads. */
    public static PieceIndexes full(
            BiFunction<StoredFile, Integer, PieceIndex> source, int threads, StreamCache cache, long totalBytes) {
        return new PieceIndexes(
                (file, ownThreads) -> {
                    long share = (long) (ENTRY_BUDGET * ((double) file.source().size() / Math.max(1, totalBytes)));
                    return new IndexedPiece(
                            file, source.apply(file, ownThreads).within(Math.max(LEAST_ENTRIES, share)), null, cache);
                },
                null,
                threads);
    }

    /** The same, but with only a survey of the files for which the surveyor has one. */
    public PieceIndexes orSurveys(Function<StoredFile, @Nullable SurveyedPiece> surveyor, StreamCache cache) {
        return new PieceIndexes(
                (file, ownThreads) -> {
                    SurveyedPiece survey = surveyor.apply(file);
                    return survey == null
                            ? of(file, ownThreads)
                            : new IndexedPiece(file, survey.index(), survey.map(), cache);
                },
                this,
                threads);
    }

    /** Indexes these files whole, in place of any surveys. */
    void readThrough(List<StoredFile> files) {
        PieceIndexes whole = full == null ? this : full;
        whole.build(files);
        for (StoredFile file : files) {
            known.put(file, whole.of(file));
        }
    }

    public IndexedPiece of(StoredFile file) {
        return of(file, threads);
    }

    private IndexedPiece of(StoredFile file, int ownThreads) {
        IndexedPiece piece = known.get(file);
        if (piece == null) {
            piece = source.apply(file, ownThreads);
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
