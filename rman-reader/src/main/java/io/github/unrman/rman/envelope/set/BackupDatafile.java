package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.Checkpoint;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.StartScns;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * One backup of one datafile, as V$BACKUP_DATAFILE would list it: its stored blocks, its set, and where it starts.
 *
 * @param set null for a datafile or image copy
 * @param starts the SCNs from which the set's directory may say that it was backed up, latest first
 * @param likelyStarts those that cannot be a size, a time or parts of two fields
 * @param startKnown whether a sound directory was searched for them
 * @param spare whether it only backs up another copy of the same set
 */
public record BackupDatafile(
        StoredDatafile version,
        @Nullable BackupSet set,
        String tag,
        List<Long> starts,
        List<Long> likelyStarts,
        boolean startKnown,
        boolean spare) {
    /** Smaller numbers are common in any directory, as sizes and counts. */
    private static final long LEAST_TELLING_SCN = 1 << 16;

    private static final int DAYS_TAKEN_FOR_TIME = 2;
    private static final long USUAL_SCNS_BETWEEN_BACKUPS = 1 << 28;
    private static final int MAX_SCN_GROWTH = 100;
    private static final int SHORT_HEADER_AREA = 3;

    static List<BackupDatafile> of(BackupSet set) {
        List<StartScns.Bounds> bounds = new ArrayList<>();

        for (StoredDatafile version : set.versions()) {
            bounds.add(new StartScns.Bounds(version.header(), version.facts().oldestDataScn()));
        }
        if (bounds.isEmpty()) {
            return List.of();
        }
        Directory directory = set.directory();
        List<SortedSet<Long>> starts = StartScns.find(directory, bounds, 1);
        List<SortedSet<Long>> aligned = StartScns.find(directory, bounds, Integer.BYTES);
        boolean sound = directory.isSound();
        List<BackupDatafile> datafileBackups = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            StoredDatafile version = set.versions().get(i);
            List<Long> likely = likely(aligned.get(i), version.header());
            datafileBackups.add(
                    new BackupDatafile(version, set, set.tag(), List.copyOf(starts.get(i)), likely, sound, false));
            for (StoredDatafile spare : set.spares()) {
                if (spare.header().number() == version.header().number()
                        && spare.checkpoint() == version.checkpoint()) {
                    datafileBackups.add(
                            new BackupDatafile(spare, set, set.tag(), List.copyOf(starts.get(i)), likely, sound, true));
                }
            }
        }
        return datafileBackups;
    }

    public FileHeader header() {
        return version.header();
    }

    public long checkpoint() {
        return version.checkpoint();
    }

    public boolean isFlawed() {
        return set != null && !set.flaws().isEmpty();
    }

    /** Whether it is an incremental beyond doubt: it has a likely start, or lacks block 2, which every full backup has. */
    public boolean isSurelyIncremental() {
        return !likelyStarts.isEmpty() || version.facts().spaceBlocks() == 0;
    }

    /** Whether it needs no parent, as far as its own blocks and directory show. */
    public boolean looksFull() {
        long oldest = version.facts().oldestScn();
        // With very large blocks the header area is so short that all of it may have changed.
        boolean allNewerThanStart = version.facts().spaceBlocks() <= SHORT_HEADER_AREA
                && starts.stream()
                        .anyMatch(
                                start -> start >= LEAST_TELLING_SCN && start <= oldest && oldest - start < oldest / 8);
        // Empty bitmap blocks need not be stored. An incremental may have the others too, but then it has a start.
        boolean lacksOnlyBitmaps = version.facts().spaceBlocks() > 0
                && startKnown
                && likelyStarts().isEmpty();
        return set == null || (version.hasHeaderArea(true) && !allNewerThanStart) || lacksOnlyBitmaps;
    }

    private static List<Long> likely(SortedSet<Long> starts, FileHeader file) {
        Checkpoint checkpoint = file.checkpoint();
        List<Long> likely = new ArrayList<>();
        for (long start : starts) {
            boolean time = start >>> Integer.SIZE == 0
                    && Duration.between(HeaderTime.of(start), checkpoint.time())
                                    .abs()
                                    .toDays()
                            < DAYS_TAKEN_FOR_TIME;
            boolean count = start < LEAST_TELLING_SCN || start % LEAST_TELLING_SCN == 0 || start == file.blocks();
            boolean near = start > checkpoint.scn() / MAX_SCN_GROWTH
                    && checkpoint.scn() - start < Math.max(USUAL_SCNS_BETWEEN_BACKUPS, checkpoint.scn() / 8);
            // The upper half of a narrow SCN is its wrap and two bytes of junk.
            boolean half = start >>> Integer.SIZE == 0 && (char) start == checkpoint.scn() >>> Integer.SIZE;
            if (near && !time && !count && !half) {
                likely.add(start);
            }
        }
        return likely;
    }
}
