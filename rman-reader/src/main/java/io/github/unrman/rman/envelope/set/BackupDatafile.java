package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.FileHeader;
import io.github.unrman.rman.envelope.StartScns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One backup of one datafile, as V$BACKUP_DATAFILE would list it: its stored blocks, its set, and where it starts.
 *
 * @param set null for a datafile or image copy
 * @param spare whether it only backs up another copy of the same set
 */
public record BackupDatafile(
        StoredDatafile version, @Nullable BackupSet set, String tag, StartScns starts, boolean spare) {

    private static final int SHORT_HEADER_AREA = 3;

    /** @param starts those of each of the set's files */
    static List<BackupDatafile> of(BackupSet set, List<StartScns> starts) {
        List<BackupDatafile> datafileBackups = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            StoredDatafile version = set.versions().get(i);
            datafileBackups.add(new BackupDatafile(version, set, set.tag(), starts.get(i), false));
            for (StoredDatafile spare : set.spares()) {
                if (spare.header().number() == version.header().number()
                        && spare.checkpoint() == version.checkpoint()) {
                    datafileBackups.add(new BackupDatafile(spare, set, set.tag(), starts.get(i), true));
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
        return !starts.likely().isEmpty() || version.facts().spaceBlocks() == 0;
    }

    /** Whether it needs no parent, as far as its own blocks and directory show. */
    public boolean looksFull() {

        // With very large blocks the header area is so short that all of it may have changed.
        boolean allNewerThanStart = version.facts().spaceBlocks() <= SHORT_HEADER_AREA
                && starts.hasOneShortlyBefore(version.facts().oldestScn());
        // Empty bitmap blocks need not be stored. An incremental may have the others too, but then it has a start.
        boolean lacksOnlyBitmaps = version.facts().spaceBlocks() > 0
                && starts.searched()
                && starts.likely().isEmpty();
        return set == null || (version.hasHeaderArea(true) && !allNewerThanStart) || lacksOnlyBitmaps;
    }
}
