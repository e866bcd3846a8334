package io.github.unrman.rman;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.block.source.BlockRange;
import io.github.unrman.rman.envelope.Envelope;
import io.github.unrman.rman.envelope.PieceHeader;
import io.github.unrman.rman.envelope.StoredFile;
import io.github.unrman.rman.envelope.set.BackupSet;
import io.github.unrman.rman.envelope.set.DatabaseBackups;
import io.github.unrman.rman.envelope.set.PieceIndexes;
import io.github.unrman.rman.envelope.set.StoredDatafile;
import io.github.unrman.rman.index.IndexedPiece;
import io.github.unrman.rman.scan.Ranges;
import io.github.unrman.rman.version.IncrementalChain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes the inventory. */
final class InventoryBuilder {
    private final SourceFiles sourceFiles;
    private final PieceIndexes indexes;
    private final SortedMap<String, String> passedOver = new TreeMap<>();

    InventoryBuilder(SourceFiles sourceFiles, PieceIndexes indexes) {
        this.sourceFiles = sourceFiles;
        this.indexes = indexes;
    }

    Inventory inventory() {
        List<Inventory.Database> databases = new ArrayList<>();
        for (DatabaseId database : sourceFiles.databases()) {
            List<Inventory.Backup> backups = backups(sourceFiles.repository(database));
            if (!backups.isEmpty()) {
                databases.add(new Inventory.Database(database.dbid, database.name, backups));
            }
        }
        List<StoredFile> headless = sourceFiles.headless();
        for (StoredFile file : sourceFiles.files()) {
            String reason = switch (file.head().kind()) {
                case DATAFILE, PIECE -> null;
                case LOG -> "a redo log";
                case CONTROL_FILE -> "a control file";
                case TEMP_FILE -> "a temporary file";
                case OTHER -> "an Oracle file that holds no datafile";
                case FOREIGN -> "not an Oracle file";
                case HEADLESS ->
                    headless.contains(file)
                            ? "a piece or datafile whose header is damaged or not yet written"
                            : "a damaged copy of another file";
            };
            if (reason != null) {
                passedOver.put(file.name(), reason);
            }
        }
        List<Inventory.PassedOver> others = new ArrayList<>();
        passedOver.forEach((name, reason) -> others.add(new Inventory.PassedOver(name, reason)));
        return new Inventory(databases, others);
    }

    private List<Inventory.Backup> backups(DatabaseBackups repository) {
        List<Inventory.Backup> backups = new ArrayList<>();
        for (StoredFile file : repository.datafiles()) {
            backups.add(datafile(indexes.of(file)));
        }
        for (BackupSet set : repository.allSets()) {
            if (set.holdsLogs() || (set.versions().isEmpty() && set.flaws().isEmpty())) {
                String reason = set.holdsLogs() ? "a piece of archived logs" : "a piece of a control file or spfile";
                set.pieces().forEach(piece -> passedOver.put(piece.file().name(), reason));
            } else {
                backups.add(set(repository, set));
            }
        }
        backups.sort(Comparator.comparingLong(InventoryBuilder::checkpoint)
                .reversed()
                .thenComparing(backup -> backup.pieces().get(0).name()));
        return backups;
    }

    private static long checkpoint(Inventory.Backup backup) {
        return backup.datafiles().stream()
                .mapToLong(file -> file.checkpoint().scn())
                .max()
                .orElse(Scn.NONE);
    }

    private static Inventory.Backup datafile(IndexedPiece file) {
        FileHeader header = FileHeader.read(file.file().head().block());
        List<String> missing = new ArrayList<>();
        long present = file.index().slots() - file.file().head().slot();
        if (present < header.blocks()) {
            missing.add("it is cut short, and lacks "
                    + new BlockRange(header.number(), present + 1, header.blocks() - present));
        }
        if (file.index().flaw() != null) {
            missing.add(file.index().flaw());
        }
        String tag = header.database().tag();
        Inventory.Piece piece = piece(file.file(), file.index().envelope());
        return new Inventory.Backup(
                tag.isEmpty() ? "datafile" : "image copy", tag, List.of(piece), List.of(header), missing);
    }

    private static Inventory.Backup set(DatabaseBackups repository, BackupSet set) {
        Map<StoredFile, Envelope> envelopes = repository.facts(set).envelopes();
        List<Inventory.Piece> pieces = new ArrayList<>();
        for (PieceHeader piece : set.pieces()) {
            pieces.add(piece(piece.file(), envelopes.get(piece.file())));
        }
        List<String> missing =
                new ArrayList<>(set.flaws().isEmpty() ? IncrementalChain.missingParents(repository, set) : set.flaws());
        for (StoredDatafile version : set.versions()) {
            List<BlockRange> damaged = Ranges.of(version.header().number(), version.damaged());
            if (!damaged.isEmpty() && set.flaws().isEmpty()) {
                missing.add("damage at " + damaged.get(0)
                        + (damaged.size() > 1 ? " and " + (damaged.size() - 1) + " more places" : ""));
            }
        }
        List<FileHeader> files = set.versions().stream()
                .map(StoredDatafile::header)
                .sorted(Comparator.comparingInt(FileHeader::number))
                .toList();
        return new Inventory.Backup(
                IncrementalChain.isIncremental(repository, set) ? "incremental backup set" : "backup set",
                set.tag(),
                pieces,
                files,
                missing);
    }

    /** @param envelope null for a copy that is not read */
    private static Inventory.Piece piece(StoredFile file, @Nullable Envelope envelope) {
        String wrapper = file.wrapper() == null ? "" : ", wrapped in " + file.wrapper();
        return new Inventory.Piece(file.name(), file.source().size(), envelope == null ? "a copy" : envelope + wrapper);
    }
}
