package io.github.unrman.iceberg;

import io.github.unrman.testdata.backup.Backup;
import io.github.unrman.testdata.backup.WrittenBackup;
import io.github.unrman.testdata.database.Database;
import io.github.unrman.testdata.database.WrittenDatabase;
import io.github.unrman.testdata.fixture.Generate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A database that is described anew for each night, and backed up at level 0 and then at level 1. */
final class Nights {
    final Path pieces;
    boolean cumulative;
    private final Path folder;
    private final List<WrittenDatabase> databases = new ArrayList<>();
    private final List<WrittenBackup> parents = new ArrayList<>();
    private WrittenDatabase last;
    private WrittenBackup parent;
    private int night;

    Nights(Path folder) {
        this.folder = folder;
        pieces = folder.resolve("pieces");
    }

    /** Gives the folder of that night's datafiles. */
    Path next(Consumer<Database> tables) {
        night++;
        Database database =
                new Database("ORCL").checkpoint(night * 5_000_000L, LocalDateTime.of(2026, 3, night, 23, 0));
        tables.accept(database);
        Path datafiles = folder.resolve("night" + night);
        last = last == null ? database.write(datafiles) : database.writeAfter(last, datafiles);
        try {
            Backup backup =
                    Backup.of(Generate.plainest()).datafiles(last.paths()).tag("NIGHT" + night);
            WrittenBackup written = (parent == null ? backup.level0() : backup.level1Since(parent))
                    .writeTo(Files.createDirectories(pieces.resolve("night" + night)));
            parent = parent != null && cumulative ? parent : written;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        databases.add(last);
        parents.add(parent);
        return datafiles;
    }

    /** The next backup is a level 0. */
    void startOver() {
        parent = null;
    }

    /** As a point-in-time recovery of a tablespace or a PDB does, which leaves the database's incarnation as it is. */
    void goBackTo(int earlier) {
        last = databases.get(earlier - 1);
        parent = parents.get(earlier - 1);
    }
}
