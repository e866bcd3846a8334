package io.github.unrman.rman;

import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.set.EnvelopeSearch;
import io.github.unrman.rman.index.IndexEncoding;
import io.github.unrman.rman.index.PieceIndex;
import io.github.unrman.rman.index.SeekCache;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.rman.index.SurveyedPiece;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Takes a file's index from the store, or builds it. One that shows damage is not kept, as the file may be mended. */
final class StoredIndexes {
    private static final int SAMPLE_BYTES = 16 << 10;

    private final LongConsumer progress;
    private final IndexStore store;

    StoredIndexes(IndexStore store, LongConsumer progress) {
        this.progress = progress;
        this.store = store;
    }

    PieceIndex of(StoredFile file, List<StoredFile> others, int threads) {
        FileStart.Kind kind = file.head().kind();
        if (store == IndexStore.NONE
                || (file.wrapper() == null && (kind == FileStart.Kind.DATAFILE || kind == FileStart.Kind.LOG))) {
            return EnvelopeSearch.index(file, others, threads, progress);
        }
        String key = key(file);
        PieceIndex index = stored(key);
        if (index == null) {
            index = EnvelopeSearch.index(file, others, threads, progress);
            if (!index.showsDamage()) {
                store.put(key, IndexEncoding.encode(key, index));
            }
        }
        return index;
    }

    /**
     * A survey that keeps what is seen later too, or null if the file is to be read through. A stored index is no reason
     * for that, since the splits of a scan, and so the bytes of an export, must not depend on the cache.
     */
    @Nullable
    SurveyedPiece survey(StoredFile file, Seeking seeking, SeekCache cache) {
        if (!seeking.mayApplyTo(file)) {
            return null;
        }
        if (store == IndexStore.NONE) {
            return EnvelopeSearch.survey(file, seeking, cache);
        }
        String fullKey = key(file);
        String key = fullKey + " by " + seeking.leastPlainBytes() + " " + seeking.stretchBytes();
        byte[] entry = store.get(key);
        // Damage that has stopped a survey may be mended, but then the file has no index either.
        if (Arrays.equals(entry, IndexEncoding.noSurvey(key)) && stored(fullKey) != null) {
            return null;
        }
        SurveyedPiece kept = entry == null ? null : IndexEncoding.decode(key, entry, file, seeking, cache);
        SurveyedPiece survey = kept != null ? kept : EnvelopeSearch.survey(file, seeking, cache);
        if (survey == null) {
            store.put(key, IndexEncoding.noSurvey(key));
        } else {
            survey.map().saveBy(() -> store.put(key, IndexEncoding.encode(key, survey)), kept != null);
            survey.map().save();
        }
        return survey;
    }

    private @Nullable PieceIndex stored(String key) {
        byte[] entry = store.get(key);
        return entry == null ? null : IndexEncoding.decode(key, entry);
    }

    private static String key(StoredFile file) {
        return file.source().identity() + "#" + Long.toHexString(fingerprint(file));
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
