package io.github.unrman.rman.envelope.set;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.HeaderTime;
import io.github.unrman.rman.envelope.Directory;
import io.github.unrman.rman.envelope.EntryLayout;
import io.github.unrman.rman.envelope.Grouping;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.RedoBlock;
import io.github.unrman.rman.envelope.SetStamps;
import io.github.unrman.rman.envelope.StartScns;
import io.github.unrman.rman.envelope.StoredFile;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One database's image copies and pieces, and the backup sets found among them so far. Pieces are indexed only on
 * demand.
 */
public final class DatabaseBackups {
    private static final long MAX_SAMPLE_BYTES = 8 << 20;

    private final PieceIndexes indexes;
    private final List<StoredFile> datafiles;
    private final List<PieceFamily> unread = new ArrayList<>();
    private final List<BackupSet> sets = new ArrayList<>();
    private final SortedMap<Integer, List<BackupDatafile>> datafileBackups = new TreeMap<>();
    private final List<BackupSet> unlearned = new ArrayList<>();
    private final EntryLayout layout = new EntryLayout();
    private final SetStamps stamps;
    private LocalDateTime newest = HeaderTime.of(0);

    public DatabaseBackups(List<StoredFile> datafiles, List<StoredFile> pieces, PieceIndexes indexes) {
        this.indexes = indexes;
        this.datafiles = datafiles;
        List<PieceHeader> headers = new ArrayList<>();
        for (StoredFile piece : pieces) {
            headers.add(new PieceHeader(piece));
        }
        // Of several copies the longest is tried first.
        Collections.sort(headers);
        stamps = new SetStamps(headers);
        for (List<PieceHeader> family : Grouping.families(headers)) {
            unread.add(new PieceFamily(family));
        }
        indexes.build(datafiles);
        for (StoredFile file : datafiles) {
            FileHeader header = FileHeader.read(file.head().block());
            StoredDatafile version =
                    StoredDatafile.inPlace(indexes.of(file), header, file.head().slot());
            add(new BackupDatafile(version, null, header.database().tag(), StartScns.NONE, false));
        }
    }

    public List<StoredFile> datafiles() {
        return datafiles;
    }

    /** Indexes everything, and returns all sets. */
    public List<BackupSet> allSets() {
        read(List.copyOf(unread));
        return sets;
    }

    /** Indexes the pieces whose blocks are small enough for redo, and returns the sets of archived logs. */
    public List<BackupSet> logSets() {
        read(unread.stream()
                .filter(family -> family.blockSize() <= RedoBlock.LARGEST)
                .toList());
        return sets.stream().filter(BackupSet::holdsLogs).toList();
    }

    /**
     * Indexes the smallest set of archived logs whose directory does not show a file's incarnation, and gives all sets so far.
     * Unless others show it, that tells nothing, and so the set must be small.
     */
    public List<BackupSet> withSampleOfLogs(FileHeader file) {
        List<PieceFamily> logs = new ArrayList<>(unread);
        logs.removeIf(PieceFamily::mayHoldDatafiles);
        boolean shown = logs.removeIf(family -> family.showsIncarnation(file));
        logs.stream()
                .min(Comparator.comparingLong(PieceFamily::bytes))
                .filter(family -> shown || family.bytes() <= MAX_SAMPLE_BYTES)
                .filter(family -> sets.stream().noneMatch(BackupSet::holdsLogs))
                .ifPresent(family -> read(List.of(family)));
        return sets;
    }

    /** Takes in files that have blocks but no header, for salvage. */
    public void adopt(List<StoredFile> headless) {
        new HeadlessPieces(this).place(headless);
    }

    /** What is known of pieces before they are indexed. */
    public SetFacts facts(PieceFamily family) {
        return SetFacts.of(family.pieces.get(0), family.directories(), null, stamps, layout(), newest);
    }

    public SetFacts facts(BackupSet set) {
        return SetFacts.of(set.first(), List.of(set.directory()), set, stamps, layout(), newest);
    }

    PieceIndexes indexes() {
        return indexes;
    }

    public List<PieceFamily> unread() {
        return unread;
    }

    /** Those that are indexed so far. */
    public List<BackupSet> sets() {
        return sets;
    }

    /** The backups of each datafile, by its absolute number. */
    public SortedMap<Integer, List<BackupDatafile>> datafileBackups() {
        return datafileBackups;
    }

    /** What the sets so far have taught about directories. */
    private EntryLayout layout() {
        for (BackupSet set : unlearned) {
            Directory directory = set.directory();
            if (directory.isSound()) {
                layout.learn(
                        directory,
                        set.versions().stream().map(StoredDatafile::header).toList());
            }
        }
        unlearned.clear();
        return layout;
    }

    public void read(List<PieceFamily> families) {
        SetSearch search = new SetSearch(indexes);
        search.prepare(families);
        for (PieceFamily family : families) {
            unread.remove(family);
            for (BackupSet set : search.sets(family.pieces)) {
                add(set);
            }
        }
    }

    void remove(BackupSet set) {
        sets.remove(set);
        unlearned.remove(set);
        datafileBackups.values().forEach(file -> file.removeIf(backup -> backup.set() == set));
    }

    void add(BackupSet set) {
        sets.add(set);
        boolean startsSet = set.grouping().numbered();
        for (BackupDatafile backup : BackupDatafile.of(set, facts(set).starts())) {
            add(backup);
            stamps.learn(set.first(), backup.header().checkpoint().time());
            startsSet |= backup.looksFull();
        }
        if (set.flaws().isEmpty() && startsSet) {
            unlearned.add(set);
        }
    }

    private void add(BackupDatafile backup) {
        LocalDateTime time = backup.header().checkpoint().time();
        newest = time.isAfter(newest) ? time : newest;
        datafileBackups.putIfAbsent(backup.header().number(), new ArrayList<>());
        Objects.requireNonNull(datafileBackups.get(backup.header().number())).add(backup);
    }
}
