package io.github.unrman.decoder.dictionary;

import io.github.unrman.block.FileHeader;
import io.github.unrman.block.Scn;
import io.github.unrman.block.source.BlockSource;
import io.github.unrman.block.source.Datafile;
import io.github.unrman.decoder.dictionary.FileCatalog.FileRow;
import io.github.unrman.decoder.dictionary.FileCatalog.TablespaceRow;
import io.github.unrman.decoder.segment.SegmentRef;
import io.github.unrman.decoder.segment.SegmentSource;
import io.github.unrman.decoder.segment.Tablespace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives one container its datafiles. File headers do not say which container they are of, and clones look alike, so a
 * file is taken only when no other container could own it.
 */
final class Tablespaces {
    private final SegmentSource source;
    private final BlockSource blocks;
    private final FileCatalog catalog;
    private final Supplier<List<FileCatalog>> allCatalogs;
    private final Map<Integer, List<Datafile>> filesByTablespace;
    private final Map<Integer, Tablespace> matched = new HashMap<>();

    Tablespaces(SegmentSource source, FileCatalog catalog, Supplier<List<FileCatalog>> allCatalogs) {
        this.source = source;
        blocks = source.blocks();
        this.catalog = catalog;
        this.allCatalogs = allCatalogs;
        filesByTablespace = blocks.datafiles().stream()
                .collect(Collectors.groupingBy(file -> file.header().tablespaceNumber()));
    }

    Tablespace get(int number) {
        return matched.computeIfAbsent(number, this::match);
    }

    @Nullable
    TablespaceRow row(int number) {
        return catalog.tablespaces.get(number);
    }

    boolean owns(Datafile file) {
        return catalog.tablespaces.values().stream()
                .filter(row -> row.readOnly() || row.number() == file.header().tablespaceNumber())
                .anyMatch(row -> get(row.number()).files().contains(file));
    }

    /** Null if it has not been created yet. */
    @Nullable
    SegmentRef segment(SegmentAddress address, long dataObjectId) {
        if (address.isAbsent()) {
            return null;
        }
        Tablespace tablespace = get(address.tablespace());
        return new SegmentRef(tablespace, tablespace.rdba(address.file(), address.block()), (int) dataObjectId);
    }

    private Tablespace match(int number) {
        List<Datafile> files = new ArrayList<>(number == 0 ? List.of(catalog.systemFile) : List.of());
        Map<Integer, String> absences = new HashMap<>();
        FileHeader system = catalog.systemFile.header();
        for (FileRow row : catalog.files) {
            boolean taken = number == 0 && (system.bigfile() || row.relativeNumber() == system.relativeNumber());
            if (row.tablespace() == number && !taken) {
                List<Datafile> candidates = candidates(row);
                candidates = candidates.isEmpty() ? fromLogs(row) : candidates;
                if (candidates.size() == 1 && !isContested(candidates.get(0))) {
                    files.add(candidates.get(0));
                } else {
                    absences.put(row.relativeNumber(), absence(row, candidates));
                }
            }
        }
        TablespaceRow row = row(number);
        if (row == null) {
            return new Tablespace("#" + number, files, false, 0, absences);
        }
        boolean frozen =
                files.stream().allMatch(file -> row.closedAt(file.header())) && (row.readOnly() || row.cleanScn() > 0);
        return new Tablespace(
                row.name(),
                files,
                frozen,
                frozen && row.readOnly() ? Long.MAX_VALUE : row.plugInScn(),
                row.cleanScn() > 0 && !row.readOnly() ? row.cleanScn() : Scn.NONE,
                absences);
    }

    private List<Datafile> candidates(FileRow row) {
        boolean current = catalog.hasCurrentNumbers();
        TablespaceRow space = row(row.tablespace());
        List<Datafile> described = (space != null && space.readOnly()
                        ? blocks.datafiles()
                        : filesByTablespace.getOrDefault(row.tablespace(), List.of()))
                .stream()
                        .filter(file -> catalog.describes(row, file.header()))
                        .filter(file -> current ? file.number() == row.number() : !isDescribedByAnother(file, true))
                        .toList();
        return described.isEmpty() ? standInsFor(row) : described;
    }

    /** The logs name a file by its absolute number alone, so file$ must have today's. */
    private List<Datafile> fromLogs(FileRow row) {
        TablespaceRow space = row(row.tablespace());
        if (space == null || !catalog.hasCurrentNumbers()) {
            return List.of();
        }
        return Stream.ofNullable(source.fromLogs(catalog.systemFile
                        .header()
                        .sibling(
                                row.number(),
                                row.relativeNumber(),
                                space.number(),
                                space.name(),
                                space.blockSize(),
                                row.creationScn())))
                .toList();
    }

    /** A file whose header is lost is matched by relative number alone, so only if no other container has that number. */
    private List<Datafile> standInsFor(FileRow row) {
        List<Datafile> standIns = filesByTablespace.getOrDefault(-1, List.of()).stream()
                .filter(file -> file.header().relativeNumber() == row.relativeNumber())
                .toList();
        boolean shared = !standIns.isEmpty()
                && allCatalogs.get().stream()
                        .filter(other -> other.systemFile.number() != catalog.systemFile.number())
                        .flatMap(other -> other.files.stream())
                        .anyMatch(other -> other.tablespace() != 0 && other.relativeNumber() == row.relativeNumber());
        return shared ? List.of() : standIns;
    }

    private boolean isContested(Datafile file) {
        return !catalog.hasCurrentNumbers() && isDescribedByAnother(file, false);
    }

    /**
     * Whether another container's file$ lists the file.
     *
     * @param byNumber asks the containers whose file$ has current absolute numbers; false asks the others
     */
    private boolean isDescribedByAnother(Datafile file, boolean byNumber) {
        return allCatalogs.get().stream()
                .filter(other -> other.systemFile.number() != catalog.systemFile.number())
                .filter(other -> other.hasCurrentNumbers() == byNumber)
                .anyMatch(other -> other.files.stream()
                        .anyMatch(row ->
                                other.describes(row, file.header()) && (!byNumber || row.number() == file.number())));
    }

    private String absence(FileRow row, List<Datafile> candidates) {
        if (candidates.isEmpty()) {
            for (Datafile file : catalog.hasCurrentNumbers() ? blocks.datafiles() : List.<Datafile>of()) {
                FileHeader header = file.header();
                if (file.number() == row.number() && !header.isStandIn()) {
                    return "datafile " + row.number() + " is not among the sources: the file of that number ("
                            + marks(header.tablespaceNumber(), header.relativeNumber(), header.creationScn())
                            + ") differs from the one that the dictionary lists ("
                            + marks(row.tablespace(), row.relativeNumber(), row.creationScn())
                            + ")";
                }
            }
            return "datafile " + row.number() + " is not among the sources"
                    + blocks.gaps().stream().findFirst().map(gap -> "; " + gap).orElse("");
        }
        return "it cannot be told whether datafile "
                + candidates.stream().map(file -> "" + file.number()).collect(Collectors.joining(" or "))
                + " is this container's or that of a clone whose pieces are among the sources too";
    }

    private static String marks(int tablespace, int relativeNumber, long creationScn) {
        return "tablespace " + tablespace + ", relative number " + relativeNumber + ", created at SCN " + creationScn;
    }
}
