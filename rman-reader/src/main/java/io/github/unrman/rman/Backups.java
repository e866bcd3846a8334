package io.github.unrman.rman;

import io.github.unrman.block.Block;
import io.github.unrman.block.FileHeader;
import io.github.unrman.block.redo.LogHeader;
import io.github.unrman.block.source.Spool;
import io.github.unrman.model.OrderedWork;
import io.github.unrman.model.Reason;
import io.github.unrman.model.Refusal;
import io.github.unrman.model.Remedy;
import io.github.unrman.model.Setting;
import io.github.unrman.model.Source;
import io.github.unrman.rman.archive.Archives;
import io.github.unrman.rman.envelope.FileStart;
import io.github.unrman.rman.envelope.RedoBlock;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.set.BackupDatafile;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.PieceIndexes;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.index.LogRun;
import io.github.unrman.rman.index.SeekCache;
import io.github.unrman.rman.index.Seeking;
import io.github.unrman.rman.io.StreamCache;
import io.github.unrman.rman.scan.ServedBlocks;
import io.github.unrman.rman.version.RestoreCriteria;
import io.github.unrman.rman.version.RestorePlan;
import io.github.unrman.rman.version.RestoreRefusal;
import io.github.unrman.rman.version.ServedFile;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The way in: finds the databases among some files, by their content, and opens one. It is safe for many threads. */
public final class Backups {

    private final List<Source> sources;
    private final int threads;
    private final StreamCache cache = new StreamCache();
    private final PieceIndexes indexes;
    private final PieceIndexes surveys;
    private volatile List<StoredFile> opened = List.of();
    private @Nullable SourceFiles sourceFiles;
    private @Nullable SourceFiles surveyedFiles;

    public Backups(List<Source> sources, int threads) {
        this(sources, threads, IndexStore.NONE, bytes -> {});
    }

    /** With a store for indexes, and a listener that takes counts of stored bytes as any thread indexes them. */
    public Backups(List<Source> sources, int threads, IndexStore store, LongConsumer progress) {
        this(sources, threads, store, progress, Seeking.USUAL);
    }

    public Backups(List<Source> sources, int threads, IndexStore store, LongConsumer progress, Seeking seeking) {
        // Nothing may depend on the order in which the files were given.
        SortedMap<String, Source> byName = new TreeMap<>();
        long totalBytes = 0;
        for (Source source : sources) {
            totalBytes += byName.put(source.name(), source) == null ? source.size() : 0;
        }
        this.sources = List.copyOf(byName.values());
        this.threads = Math.max(1, threads);
        StoredIndexes stored = new StoredIndexes(store, progress);
        indexes = PieceIndexes.full((file, own) -> stored.of(file, opened, own), this.threads, cache, totalBytes);
        SeekCache seen = new SeekCache(this.threads);
        surveys = indexes.orSurveys(file -> stored.survey(file, seeking, seen), cache);
    }

    /** Says what there is. Large pieces are only surveyed, so it may not show damage within them. */
    public synchronized Inventory inventory() {
        return new InventoryBuilder(surveyedFiles(), indexes).inventory();
    }

    /**
     * Surveys or indexes the pieces that the selection needs, and no others.
     *
     * @throws Refusal if several databases fit, or none, or the newest data that fits cannot be shown to be whole
     */
    public synchronized DatabaseImage open(Selection selection) {
        if (selection.salvage()) {
            return readThrough(selection);
        }
        RestoreCriteria criteria = selection.criteria();
        DatabaseBackups repository = surveyedFiles().repository(surveyedFiles().choose(selection, criteria));
        RestorePlan selected = RestorePlan.from(repository, criteria);
        boolean surveyed = false;
        for (BackupSet set : repository.sets()) {
            surveyed |= set.isSurveyed();
        }
        if (!surveyed) {
            return image(selected, selection);
        }
        UnreadableFiles unreadable = new UnreadableFiles(sourceFiles(), selected.files(), criteria);
        boolean beyondDoubt = !selected.files().isEmpty()
                && selected.doubts().isEmpty()
                && selected.obstacles().isEmpty()
                && unreadable.obstacles().isEmpty()
                && unreadable.gaps().isEmpty();
        for (ServedFile file : selected.files()) {
            beyondDoubt &= !file.isSought() || file.isSound();
        }
        return beyondDoubt
                ? new DatabaseImage(selected.files(), () -> readThrough(selection), threads)
                : readThrough(selection);
    }

    /**
     * Whether a file's incarnation was chosen only for being later than one that has a backup or a log among the sources.
     * The selection must have been opened.
     */
    public synchronized boolean passedOverEarlier(Selection selection, FileHeader own) {
        RestoreCriteria criteria = selection.criteria();
        if (!selection.takesNewestIncarnation()) {
            return false;
        }
        DatabaseId database = surveyedFiles().choose(selection, criteria);
        boolean earlier = false;
        for (BackupDatafile system :
                surveyedFiles().repository(database).datafileBackups().getOrDefault(1, List.of())) {
            earlier |= system.header().resetlogsId() < own.resetlogsId();
        }
        List<Block> logs = new ArrayList<>();
        for (StoredFile log : SourceFiles.ofKind(sourceFiles().files(), FileStart.Kind.LOG)) {
            logs.add(log.head().block());
        }
        for (BackupSet set : sourceFiles().repository(database).withSampleOfLogs(own)) {
            for (IndexedPiece piece : set.chosen()) {
                for (LogRun run : piece.index().logs()) {
                    if (run.firstBlock() == 1) {
                        logs.add(Block.of(run.header(), piece.format().bigEndian()));
                    }
                }
            }
        }
        return earlier
                || (database != null
                        && logs.stream().anyMatch(log -> LogHeader.isBefore(log, database.dbid, own.resetlogsId())));
    }

    private synchronized DatabaseImage readThrough(Selection selection) {
        RestoreCriteria criteria = selection.criteria();
        DatabaseId database = sourceFiles().choose(selection, criteria);
        RestorePlan selected = RestorePlan.from(
                selection.salvage()
                        ? sourceFiles().forSalvage(database, selection)
                        : sourceFiles().repository(database),
                criteria);
        return image(selected, selection);
    }

    private DatabaseImage image(RestorePlan selected, Selection selection) {
        RestoreCriteria criteria = selection.criteria();
        UnreadableFiles unreadable = new UnreadableFiles(sourceFiles(), selected.files(), criteria);
        List<String> obstacles = new ArrayList<>(selection.salvage() ? List.of() : unreadable.obstacles());
        obstacles.addAll(selected.obstacles());
        if (!obstacles.isEmpty() && (!selection.salvage() || selected.files().isEmpty())) {
            throw RestoreRefusal.refusal(obstacles, selection.salvage());
        }
        if (selected.files().isEmpty()) {
            List<String> limits = criteria.limits();
            throw Refusal.of(
                    Reason.MISSING,
                    limits.isEmpty()
                            ? "the sources hold no datafile" + passedOver()
                            : "no backup " + String.join(" and ", limits),
                    Remedy.see(Setting.LIST_CONTENTS, "lists what there is"));
        }
        List<String> gaps = new ArrayList<>(selected.doubts());
        gaps.addAll(unreadable.gaps());
        return new DatabaseImage(new ServedBlocks(selected.files()), gaps, selection.salvage(), threads);
    }

    /** Whether any source may hold redo, by its first blocks alone. */
    public synchronized boolean mayHoldLogs() {
        for (StoredFile file : sourceFiles().files()) {
            FileStart.Kind kind = file.head().kind();
            if (kind == FileStart.Kind.LOG
                    || (kind == FileStart.Kind.PIECE && file.format().size() <= RedoBlock.LARGEST)) {
                return true;
            }
        }
        return false;
    }

    /** The redo logs of all databases, in files of their own and in pieces. Only those pieces are indexed. */
    public synchronized List<ArchivedLog> archivedLogs() {
        List<StoredFile> files = SourceFiles.ofKind(sourceFiles().files(), FileStart.Kind.LOG);
        indexes.build(files);
        List<ArchivedLog> logs = new ArrayList<>();
        for (StoredFile file : files) {
            logs.add(LogSource.ofFile(indexes.of(file)));
        }
        for (DatabaseId database : sourceFiles().databases()) {
            for (BackupSet set : sourceFiles().repository(database).logSets()) {
                logs.addAll(LogSource.ofPieces(set.chosen()));
            }
        }
        return logs;
    }

    /** Offers a spool the compressed pieces that are opened from now on. */
    public void spoolTo(Spool spool) {
        cache.spoolTo(spool);
    }

    /** The files that are neither datafiles, pieces nor sound logs. */
    public synchronized List<Source> unrecognised() {
        return sourceFiles().files().stream()
                .filter(file -> EnumSet.of(FileStart.Kind.FOREIGN, FileStart.Kind.HEADLESS, FileStart.Kind.OTHER)
                        .contains(file.head().kind()))
                .map(StoredFile::source)
                .toList();
    }

    /** What is wrong with the sets that hold archived logs. */
    public synchronized List<String> logDoubts() {
        return sourceFiles().databases().stream()
                .flatMap(database -> sourceFiles().repository(database).logSets().stream())
                .flatMap(set -> set.flaws().stream())
                .toList();
    }

    /** Puts one file's index into a store, if it needs one. This is how the pieces of a backup are indexed apart. */
    public static void index(Source source, int threads, IndexStore store) {
        for (StoredFile file : Archives.open(source, new StreamCache())) {
            if (EnumSet.of(FileStart.Kind.PIECE, FileStart.Kind.DATAFILE, FileStart.Kind.LOG)
                    .contains(file.head().kind())) {
                new StoredIndexes(store, bytes -> {}).of(file, List.of(), threads);
            }
        }
    }

    private String passedOver() {
        List<Inventory.PassedOver> files = inventory().passedOver();
        String some = files.stream()
                .limit(RestoreRefusal.MAX_SHOWN)
                .map(file -> "\n" + file.name() + " is " + file.reason())
                .collect(Collectors.joining());
        return (files.isEmpty() ? "" : ":") + some + (files.size() > RestoreRefusal.MAX_SHOWN ? "\nand more" : "");
    }

    private SourceFiles surveyedFiles() {
        if (surveyedFiles == null) {
            surveyedFiles = new SourceFiles(sourceFiles().files(), surveys);
        }
        return surveyedFiles;
    }

    private SourceFiles sourceFiles() {
        if (sourceFiles == null) {
            List<List<StoredFile>> files = OrderedWork.map(sources, threads, source -> Archives.open(source, cache));
            opened = files.stream().flatMap(List::stream).toList();
            sourceFiles = new SourceFiles(opened, indexes);
        }
        return sourceFiles;
    }
}
