package io.github.unrman.testdata.database;

import io.github.unrman.testdata.storage.Datafile;
import io.github.unrman.testdata.storage.Moment;
import io.github.unrman.testdata.storage.Space;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The datafiles of a database at one checkpoint, and what is where in them. */
public final class WrittenDatabase {
    private final Path folder;
    private final Moment checkpoint;
    private final Map<Tablespace, Space> spaces = new LinkedHashMap<>();
    private final Map<TablePart<?>, WrittenSegment> segments = new HashMap<>();
    private final Map<Container, Map<String, WrittenSegment>> dictionaries = new HashMap<>();

    private WrittenDatabase(Path folder, Moment checkpoint) {
        this.folder = folder;
        this.checkpoint = checkpoint;
    }

    static WrittenDatabase write(Database database, Path folder, @Nullable WrittenDatabase earlier) {
        if (database.multitenant && database.release == Release.V11_2) {
            throw new IllegalStateException("11.2 has no PDBs");
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        WrittenDatabase written = new WrittenDatabase(folder, database.checkpoint);
        for (Container container : database.containers) {
            // Asking where each part is stored makes USERS if one of them needs it.
            container.tables.forEach(table -> table.storedParts().forEach(TablePart::storedIn));
        }
        for (Container container : database.containers) {
            container.addDefaultUndo();
            container.tablespaces.values().forEach(ts -> written.spaces.put(ts, ts.open(folder, earlier)));
        }
        for (Container container : database.containers) {
            written.dictionaries.put(container, new ContainerWriter(container, written.spaces).write(written.segments));
        }
        written.spaces.values().forEach(Space::finish);
        return written;
    }

    public Path folder() {
        return folder;
    }

    public Moment checkpoint() {
        return checkpoint;
    }

    public List<Datafile> datafiles() {
        return spaces.values().stream()
                .flatMap(space -> space.datafiles().stream())
                .toList();
    }

    public List<Path> paths() {
        return datafiles().stream().map(Datafile::path).toList();
    }

    public List<Path> paths(Container container) {
        return container.tablespaces.values().stream()
                .flatMap(ts -> paths(ts).stream())
                .toList();
    }

    public List<Path> paths(Tablespace tablespace) {
        return Objects.requireNonNull(space(tablespace)).datafiles().stream()
                .map(Datafile::path)
                .toList();
    }

    /** Takes a table without partitions, or a partition without subpartitions, or a subpartition. */
    public WrittenSegment segment(TablePart<?> part) {
        return Objects.requireNonNull(segments.get(part), "it holds no rows of its own in this database");
    }

    /** A dictionary table, such as "obj$". */
    public WrittenSegment dictionary(Container container, String table) {
        return Objects.requireNonNull(
                Objects.requireNonNull(dictionaries.get(container)).get(table), table);
    }

    @Nullable
    Space space(Tablespace tablespace) {
        // A database that is described anew, as after DDL, has the same tablespaces under their names.
        return spaces.keySet().stream()
                .filter(own -> own.container.id == tablespace.container.id && own.name.equals(tablespace.name))
                .findFirst()
                .map(spaces::get)
                .orElseGet(() -> spaces.get(tablespace));
    }
}
